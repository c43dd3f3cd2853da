/** The buttons under a plan. The server says which there are. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Decision, PlanReview } from "../../wire.gen";

export function PlanChoices(props: {
  review: PlanReview;
  /** Resolves to whether it was taken. */
  decide: (decision: Pick<Decision, "choice" | "note" | "consent">) => Promise<boolean>;
}) {
  const { choices, needs_consent: consent, plan, version } = props.review;
  const [isChanging, setChanging] = useState<boolean | null>(null);
  const [note, setNote] = useState("");
  const answered = useRef(0); // The version last answered, so that a double click counts once.
  const choosing = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isChanging !== null)
      choosing.current?.querySelector<HTMLElement>("textarea, .plan-change")?.focus();
  }, [isChanging]);

  async function send(choice: Decision["choice"]) {
    if (answered.current === version) return;
    answered.current = version;
    const isTaken = await props.decide({ choice, consent, note: choice === "change" ? note : "" });
    if (isTaken) {
      setChanging(null);
      setNote("");
    } else answered.current = 0;
  }

  const button = (label: string, kind: string, onClick: () => void) => (
    <button type="button" class={`button ${kind}`} onClick={onClick}>
      {label}
    </button>
  );

  if (isChanging && choices.includes("change")) {
    return (
      <div class="plan-contents" ref={choosing}>
        <label class="plan-field">
          What should change?
          <textarea
            rows={3}
            maxLength={2000}
            value={note}
            onInput={(event) => setNote(event.currentTarget.value)}
          />
        </label>
        <div class="plan-buttons">
          {button("Send back", "plan-first", () => send("change"))}
          {button("Cancel", "plain", () => setChanging(false))}
        </div>
      </div>
    );
  }
  if (choices.length === 0) return null;
  const offer = consent
    ? "Let the agents see it"
    : plan
      ? "Ask the agents again"
      : "Ask the agents";
  return (
    <div class="plan-contents" ref={choosing}>
      {consent && (
        <p>
          This case is personal, so no agent knows of it. With your consent its title and facts go
          to the agents and their model's provider.
        </p>
      )}
      <div class="plan-buttons">
        {choices.includes("approve") && button("Approve", "plan-first", () => send("approve"))}
        {choices.includes("change") &&
          button("Change", "plain plan-change", () => setChanging(true))}
        {choices.includes("abort") && button("Abort", "plain plan-stop", () => send("abort"))}
        {choices.includes("offer") && button(offer, "plain", () => send("offer"))}
      </div>
    </div>
  );
}
