/** The only part of sound that is loaded before it is asked for. */
import { useEffect, useState } from "preact/hooks";
import { type Page, usePage } from "../ui/page";

/** Safari's. Unless its type is "playback", an iPhone's silent switch mutes the page. */
const { audioSession } = navigator as { audioSession?: { type: string } };

/** Safari lets a context start only within the tap itself, so this cannot wait for the download. */
function openContext(): AudioContext {
  if (audioSession) audioSession.type = "playback";
  const context = new AudioContext();
  context.resume().catch(() => {}); // The speaker tries again.
  return context;
}

/** Returns the way to turn it off again. */
function turnOn(context: AudioContext, page: Page, onFailure: () => void): () => void {
  let isOff = false;
  let playing: { close(): unknown } = context;
  import("./speaker")
    .then(({ Speaker }) => {
      if (!isOff) playing = new Speaker(context, page);
    })
    .catch((error) => {
      console.warn("Sound could not be started.", error);
      if (!isOff) onFailure();
    });
  return () => {
    isOff = true;
    playing.close();
    if (audioSession) audioSession.type = "auto";
  };
}

export function SoundButton() {
  const page = usePage();
  const [context, setContext] = useState<AudioContext | null>(null);
  useEffect(() => {
    return context ? turnOn(context, page, () => setContext(null)) : undefined;
  }, [context, page]);

  if (page.theatre.value === "unavailable" || !("AudioContext" in window)) return null;
  return (
    <button
      type="button"
      aria-label="Sound"
      title={context ? "Turn sound off" : "Turn sound on"}
      aria-pressed={context !== null}
      onClick={() => setContext(context ? null : openContext())}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M3 9.500v5h3.500L11 19V5L6.500 9.500z" />
        <path d={context ? "M15 9a4 4 0 0 1 0 6M18 6a8 8 0 0 1 0 12" : "m16 9.500 5 5m0-5-5 5"} />
      </svg>
    </button>
  );
}
