/** How the owner's soul files are doing. */
import type { StorySettings } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { useReading } from "../desk/requests";
import { Command } from "../parts";
import { nameOf } from "../story/people";

const quoted = (path: string) => `'${path.replaceAll("'", "'\\''")}'`;

function Souls({ settings }: { settings: StorySettings }) {
  const { originals, folder, edited, faults, secrets } = settings;
  return (
    <>
      {faults.map((fault) => (
        <p key={fault} class="problem path">
          {fault} <span class="note">The last good version stays in use.</span>
        </p>
      ))}
      <p>
        {edited.length > 0 && `Your own are in use for ${edited.join(", ")}. `}
        To change a character, copy their soul and edit the copy. It needs no restart.
      </p>
      <Command
        text={`mkdir -p ${quoted(folder)}\ncp -n ${quoted(`${originals}/nora.toml`)} ${quoted(folder)}`}
      />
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
