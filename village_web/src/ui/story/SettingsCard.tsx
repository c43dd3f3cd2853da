/** How the model and the owner's soul files are doing. */
import { useState } from "preact/hooks";
import type { Check, MuseHealth, StorySettings } from "../../wire.gen";
import { post, useReading } from "../desk/requests";
import { useTime } from "../page";
import { Card, Command, Dot } from "../parts";
import { duration } from "../words";
import { nameOf } from "./people";

const STEPS: Record<NonNullable<Check["failed"]>, string> = {
  daily_cap: "Keep within the day's calls",
  connect: "Reach Ollama",
  find_model: "Find the model",
  answer: "Get an answer",
  read_reply: "Read the reply",
  check_words: "Check its words",
};

function Dream({ check }: { check: Check }) {
  const { wall } = useTime();
  const steps = Object.entries(STEPS);
  const failedAt = check.failed ? steps.findIndex(([id]) => id === check.failed) : steps.length;
  return (
    <>
      <p role="status" class={check.failed ? "problem" : undefined}>
        {check.failed
          ? `The last dream failed at “${STEPS[check.failed]}”. ${check.reason}`
          : "The last dream came through."}{" "}
        <span class="note">{duration(wall - check.at)} ago</span>
      </p>
      <ol class="steps">
        {steps.slice(0, failedAt + 1).map(([id, name], index) => (
          <li key={id}>
            <Dot mood={index < failedAt ? "well" : "bad"} />
            {name}
          </li>
        ))}
      </ol>
    </>
  );
}

function Model({ muse, reload }: { muse: MuseHealth; reload: () => void }) {
  const { wall } = useTime();
  const [problem, setProblem] = useState<string | null>(null);
  const { calls, passed, dream, last_failure } = muse.usage;
  async function check() {
    setProblem((await post("api/story/check")).problem);
    reload();
  }
  return (
    <>
      <p>
        <b>{muse.model}</b> words the talk. Calls today: {calls} of {muse.daily_calls}. Replies
        used: {passed}.
      </p>
      {dream ? <Dream check={dream} /> : <p class="note">Each night's dream checks the model.</p>}
      {last_failure && last_failure.at !== dream?.at && (
        <p class="note">
          Scripted lines stood in {duration(wall - last_failure.at)} ago. {last_failure.reason}
        </p>
      )}
      {muse.rests_for > 0 && <p class="note">It is left alone for {duration(muse.rests_for)}.</p>}
      <button type="button" class="button plain" onClick={check}>
        {muse.is_checking ? "Dreaming…" : "Check with a dream now"}
      </button>
      {problem && <p class="problem">{problem}</p>}
    </>
  );
}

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

export function SettingsCard() {
  const { value: settings, problem, reload } = useReading<StorySettings>("api/story/settings");
  return (
    <Card title="Settings">
      {problem && <p class="problem">{problem}</p>}
      {settings && (
        <>
          <h3>Model</h3>
          {settings.muse ? (
            <Model muse={settings.muse} reload={reload} />
          ) : (
            <>
              <p>The residents speak scripted lines. To have a model word them, start with:</p>
              <Command text="village serve --ollama http://127.0.0.1:11434" />
            </>
          )}
          <h3>Souls</h3>
          <Souls settings={settings} />
        </>
      )}
    </Card>
  );
}
