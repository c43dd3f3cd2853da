/** The plan itself, with the executor's journal and the verdict once there are any. */
import type { Plan, PlanReview, PlanStep, StepNote, Verdict } from "../../wire.gen";

const RESULTS: Record<Verdict["result"], string> = {
  fixed: "Fixed",
  not_fixed: "Not fixed",
  unsure: "Not sure",
};
const OUTCOMES: Record<StepNote["outcome"], { mark: string; says: string }> = {
  done: { mark: "✓", says: "Done" },
  failed: { mark: "×", says: "Failed" },
  skipped: { mark: "!", says: "Left for you" },
  undone: { mark: "↺", says: "Undone" },
};

interface SheetProps {
  plan: Plan;
  review: PlanReview;
  answers: string[];
  /** Null once the answers can no longer be changed. */
  onAnswers: ((answers: string[]) => void) | null;
}

export function PlanSheet(props: SheetProps) {
  const { verdict } = props.review;
  if (!verdict) return <Contents {...props} />;
  // A plan that has worked is folded away, so that Done is within reach.
  return (
    <>
      <div class={`plan-verdict ${verdict.result}`}>
        <b>Verdict: {RESULTS[verdict.result]}</b>
        <p>{verdict.evidence}</p>
      </div>
      <details open={verdict.result !== "fixed"}>
        <summary>What was done</summary>
        <div class="plan-contents">
          <Contents {...props} />
        </div>
      </details>
    </>
  );
}

function Contents({ plan, review, answers, onAnswers }: SheetProps) {
  const { journal, step_risks } = review;
  const isAsSuggested = plan.questions.every(({ suggested }, at) => suggested === answers[at]);
  return (
    <>
      <p class="plan-summary">{plan.summary}</p>
      <details>
        <summary>What it found</summary>
        <ul>
          {plan.claims.map(({ text, source }, at) => (
            <li key={at}>
              {text} <span class="note">From {source}</span>
            </li>
          ))}
        </ul>
      </details>

      <h4>Steps</h4>
      <ol class="plan-steps">
        {plan.steps.map((step, at) => (
          <Step
            key={at}
            number={at + 1}
            step={step}
            risk={step_risks[at] ?? "high"}
            said={journal.find((note) => note.step === at + 1)}
          />
        ))}
      </ol>
      <h4>It has worked if</h4>
      <p>{plan.success}</p>

      {plan.assumptions.length > 0 && (
        <>
          <h4>Assumptions</h4>
          <ul>
            {plan.assumptions.map((text, at) => (
              <li key={at}>{text}</li>
            ))}
          </ul>
        </>
      )}

      {plan.questions.length > 0 && <h4>Your answers</h4>}
      {plan.questions.map(({ text }, at) =>
        onAnswers ? (
          <label key={at} class="plan-field">
            {text}
            <input
              value={answers[at]}
              maxLength={200}
              onInput={(event) => onAnswers(answers.with(at, event.currentTarget.value))}
            />
          </label>
        ) : (
          <p key={at}>
            {text} <b>{answers[at]}</b>
          </p>
        ),
      )}
      {onAnswers && !isAsSuggested && (
        <p class="plan-caution">
          The steps were written for the suggested answers. For other steps, choose Change.
        </p>
      )}
    </>
  );
}

/** A line may break between words, but not after the dash of an option, where it would mislead. */
const Exactly = ({ command }: { command: string }) => (
  <code>
    {command.split(/( +)/).map((part, at) => (at % 2 ? part : <span key={at}>{part}</span>))}
  </code>
);

function Step(props: { number: number; step: PlanStep; risk: string; said: StepNote | undefined }) {
  const { number, step, risk, said } = props;
  return (
    <li class={said?.outcome}>
      <span class="plan-bead" aria-hidden="true">
        {said ? OUTCOMES[said.outcome].mark : number}
      </span>
      <b>{step.what}</b>
      <p class="note">
        <span class={`plan-action ${risk}`}>{step.action}</span> {step.target}
      </p>
      {step.command && <Exactly command={step.command} />}
      {(step.undo || step.undo_command) && (
        <div class="plan-undo">
          <p class="note">To undo: {step.undo}</p>
          {step.undo_command && <Exactly command={step.undo_command} />}
        </div>
      )}
      {said && (
        <p class="plan-said">
          <b>{OUTCOMES[said.outcome].says}.</b> {said.note}
        </p>
      )}
    </li>
  );
}
