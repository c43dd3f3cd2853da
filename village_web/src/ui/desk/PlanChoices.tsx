/** The buttons under a plan. The server says which there are. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Decision, PlanReview } from "../../wire.gen";

export function PlanChoices(props: {
  review: PlanReview;
  /** Resolves to whether it was taken. */
  decide: (decision: Pick<Decision, "choice" | "note" | "consent">) => Promise<boolean>;
}) {
  const { choices, needs_consent: consent, plan } = props.review;
  const [isChanging, setChanging] = useState(false);
  const [note, setNote] = useState("");
  const isSending = useRef(false);
  const focused = useRef<HTMLElement | null>(null);
  useEffect(() => focused.current?.focus(), [isChanging]);

  async function send(choice: Decision["choice"]) {
    if (isSending.current) return;
    isSending.current = true;
    const isTaken = await props.decide({ choice, consent, note: choice === "change" ? note : "" });
    isSending.current = false;
    if (isTaken) {
      setChanging(false);
      setNote("");
    }
  }

  const button = (label: string, kind: string, onClick: () => void) => (
    <button type="button" class={`button ${kind}`} onClick={onClick}>
      {label}
    </button>
  );

  if (isChanging && choices.includes("change")) {
    return (
      <>
        <label class="plan-field">
          What should change?
          <textarea
            ref={(field) => {
              focused.current = field;
            }}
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
      </>
    );
  }
  if (choices.length === 0) return null;
  const offer = consent
    ? "Let the agents see it"
    : plan
      ? "Ask the agents again"
      : "Ask the agents";
  return (
    <>
      {consent && (
        <p>
          This case is personal, so no agent knows of it. With your consent its title and facts go
          to the agents and their model's provider.
        </p>
      )}
      <div class="plan-buttons">
        {choices.includes("approve") && button("Approve", "plan-first", () => send("approve"))}
        {choices.includes("change") && button("Change", "plain", () => setChanging(true))}
        {choices.includes("abort") && button("Abort", "plain plan-stop", () => send("abort"))}
        {choices.includes("offer") && button(offer, "plain", () => send("offer"))}
      </div>
    </>
  );
}
