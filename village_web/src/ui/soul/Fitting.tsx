/** A few lines in the voice that is being typed. Nobody remembers them. */
import { useState } from "preact/hooks";
import type { Audition, Sample, Speaker } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { type Answer, post } from "../desk/requests";
import { type Draft, toSend } from "./draft";

function ByModel({ who, draft }: { who: Speaker; draft: Draft }) {
  const [answer, setAnswer] = useState<(Answer<Audition> & { of: Draft["typed"] }) | null>(null);
  const [isAsking, setAsking] = useState(false);
  async function ask() {
    if (isAsking) return;
    setAsking(true);
    const given = await post<Audition>(`api/souls/${who}/audition`, { soul: toSend(draft.typed) });
    setAnswer({ ...given, of: draft.typed });
    setAsking(false);
  }
  return (
    <>
      <button type="button" class="button plain" aria-disabled={isAsking} onClick={ask}>
        {isAsking ? "The model is writing…" : "Ask the model"}
      </button>
      <Problem says={answer?.problem ?? null} />
      <div class="samples" role="status">
        {answer?.value && (
          <p>
            <b>
              {answer.of === draft.typed ? "By the model" : "By the model, before your last change"}
            </b>
            {answer.value.lines.map((line) => (
              <q key={line}>{line}</q>
            ))}
          </p>
        )}
      </div>
    </>
  );
}

export function Fitting(props: { who: Speaker; draft: Draft; samples: Sample[] }) {
  const { who, draft, samples } = props;
  return (
    <section class="fitting" aria-label="Preview">
      <h3>Tried on</h3>
      {draft.sheet.has_model && <ByModel who={who} draft={draft} />}
      <div class="samples">
        {samples.map(({ occasion, text }) => (
          <p key={occasion}>
            <b>{occasion}</b>
            <q>{text}</q>
          </p>
        ))}
      </div>
      <p class="note">
        Scripted lines take up the hope, catchphrases and feelings. Only a model takes up the voice
        {draft.sheet.has_model ? "." : ", and none is set up."}
      </p>
    </section>
  );
}
