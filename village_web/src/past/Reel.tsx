/** Plays a reel's scenes one after another, and ends on the Gazette. */
import { useEffect, useState } from "preact/hooks";
import { stalk, stalking } from "../stalker/mode";
import { usePage } from "../ui/page";
import { Dot, open } from "../ui/parts";
import { ToolButton } from "../ui/ToolButton";
import type { Gazette, Scene } from "../wire.gen";
import { backToNow, shownVisit, visit } from "./moment";
import { BackToNow, Plate, useHitch, useMoment } from "./Plate";

export function Reel({ of }: { of: Gazette }) {
  const { theatre, feed } = usePage();
  const [index, setIndex] = useState(0);
  const scene = of.reel[index] as Scene;
  const moment = useMoment() ?? scene.starts;
  const hitch = useHitch();
  const isRolling = shownVisit.value?.at === scene.starts && feed.link.value === "live";
  const played = shownVisit.value?.at === scene.starts ? moment - scene.starts : 0;

  function goOn() {
    if (index + 1 < of.reel.length) return setIndex(index + 1);
    backToNow();
    open({ kind: "gazette", since: of.since, until: of.until });
  }

  useEffect(() => {
    const wasStalking = stalking.peek();
    return () => {
      stalking.value = wasStalking;
      const view = theatre.peek();
      if (!wasStalking && typeof view === "object") view.orbit.overview();
    };
  }, []);
  useEffect(() => {
    stalk();
    visit.value = { at: scene.starts, star: scene.star };
  }, [scene]);
  useEffect(() => {
    if (!isRolling) return;
    const timer = window.setTimeout(goOn, (scene.seconds - played) * 1000);
    return () => clearTimeout(timer);
  }, [scene, isRolling]);

  return (
    <>
      <header>
        <Plate moment={moment} />
        <p class="then caption" role="status">
          <Dot mood={scene.mood} />
          <span>{feed.link.value === "offline" ? hitch : scene.text}</span>
        </p>
        <BackToNow />
      </header>
      <footer>
        <ol class="frames" aria-label={`Scene ${index + 1} of ${of.reel.length}`}>
          {of.reel.map(({ at, seconds }, each) => (
            <li key={at} style={{ flexGrow: seconds }}>
              <i
                style={{ scale: `${each === index ? played / seconds : Number(each < index)} 1` }}
              />
            </li>
          ))}
        </ol>
        <ToolButton label="Next scene" onClick={goOn}>
          <path d="M18 6v12M6 6l8 6-8 6z" />
        </ToolButton>
      </footer>
    </>
  );
}
