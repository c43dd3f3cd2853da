/** The language model, and how it is doing. */
import { useState } from "preact/hooks";
import type { Check, MuseHealth, StorySettings } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { post, useReading } from "../desk/requests";
import { useTime } from "../page";
import { Dot } from "../parts";
import { duration } from "../words";
import { Form } from "./Form";
import { withSheet } from "./saving";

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
        <span class="note" aria-live="off">
          {duration(wall - check.at)} ago
        </span>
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

export const ModelSection = withSheet(({ sheet }) => {
  const { value, problem, reload } = useReading<StorySettings>("api/story/settings", sheet.version);
  return (
    <>
      <Problem says={problem} />
      {value?.muse && (
        <div class="slip">
          <Model muse={value.muse} reload={reload} />
        </div>
      )}
      {!sheet.ollama && (
        <p>The residents speak scripted lines. A model under Ollama can word their talk instead.</p>
      )}
      <Form
        sheet={sheet}
        fields={[
          {
            key: "ollama",
            label: "Ollama's address",
            value: sheet.ollama,
            example: "http://127.0.0.1:11434",
            hint: "It hears of your work only through a few fixed phrases. Empty turns it off.",
          },
          { key: "model", label: "Model", value: sheet.model, isHalf: true },
          {
            key: "model_calls",
            label: "Calls a day",
            value: sheet.model_calls,
            kind: "count",
            isHalf: true,
          },
        ]}
      />
    </>
  );
});
