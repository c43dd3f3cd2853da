/** The twelve who have souls, and their names and faces. */
import { portraitUrl } from "../../figures/felt/portraits";
import { options } from "../../options";
import type { Speaker } from "../../wire.gen";

/** Each one's felt, for where no portrait is shown. */
const FELT: Record<Speaker, string> = {
  nora: "#d9772f",
  chick: "#e3b52c",
  snuggles: "#cf9147",
  frank: "#5d5d66",
  kai: "#85552f",
  chesterfield: "#5f8a4a",
  zelda: "#7d7f8c",
  linda: "#5c4d5e",
  less: "#96724f",
  hazel: "#b5532c",
  hermes: "#8f7351",
  pip: "#6f5238",
};

export const soulOf = (look: string) => (Object.hasOwn(FELT, look) ? (look as Speaker) : null);

export const nameOf = (who: Speaker) =>
  who === "chick" ? "The chicks" : who.charAt(0).toUpperCase() + who.slice(1);

export function Face({ who }: { who: Speaker }) {
  if (options.quality !== "simple") return <img class="face" src={portraitUrl(who)} alt="" />;
  return (
    <span class="face" style={{ background: FELT[who] }} aria-hidden="true">
      {who.slice(0, 3)}
    </span>
  );
}
