import { portraitUrl } from "../figures/felt/portraits";
import { open } from "../ui/parts";
import { duration } from "../ui/words";
import type { Gazette } from "../wire.gen";
import { useFooting } from "./footing";
import { ReelButton } from "./ReelButton";

export function Offer({ missed, dismiss }: { missed: Gazette; dismiss: () => void }) {
  const { since, until } = missed;
  function read() {
    open({ kind: "gazette", since, until });
    dismiss();
  }
  return (
    <section class="footing offer" aria-label="While you were away" ref={useFooting()}>
      <img src={portraitUrl("less")} alt="" />
      <div role="status">
        <h2>
          While you were away <small>{duration(until - since)}</small>
        </h2>
        <p>{missed.summary}</p>
      </div>
      <p class="ways">
        <ReelButton of={missed} onPlay={dismiss} />
        <button type="button" class="button plain" onClick={read}>
          Read the Gazette
        </button>
      </p>
      <button type="button" class="close" aria-label="Dismiss" onClick={dismiss} />
    </section>
  );
}
