/** How the owner's soul files are doing. */
import { SPEAKERS, type StorySettings } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { useReading } from "../desk/requests";
import { open } from "../parts";
import { Face, nameOf } from "../story/people";

function Souls({ settings }: { settings: StorySettings }) {
  const { folder, edited, faults, secrets } = settings;
  return (
    <>
      {faults.map((fault) => (
        <p key={fault} class="problem path">
          {fault} <span class="note">The last good version stays in use.</span>
        </p>
      ))}
      <p>Choose a resident, to change how they talk, what they hope for and whom they like.</p>
      <div class="everyone">
        {SPEAKERS.map((who) => (
          <button
            key={who}
            type="button"
            onClick={() => open({ kind: "actor", id: who, tab: "Soul" })}
          >
            <Face who={who} />
            {nameOf(who)}
            {edited.includes(who) && <span class="note">altered</span>}
          </button>
        ))}
      </div>
      <p class="note path">Your versions are plain files in {folder}, for any text editor too.</p>
      <details>
        <summary>Their secrets</summary>
        {secrets.map(({ who, text, confided_in }) => (
          <p key={who}>
            <b>{nameOf(who)}.</b> {text}{" "}
            {confided_in.length > 0 && (
              <span class="note">
                Confided in: {confided_in.map((friend) => nameOf(friend, "the")).join(", ")}.
              </span>
            )}
          </p>
        ))}
      </details>
    </>
  );
}

export function SoulsSection() {
  const { value: settings, problem } = useReading<StorySettings>("api/story/settings");
  return (
    <>
      <Problem says={problem} />
      {settings && <Souls settings={settings} />}
    </>
  );
}
