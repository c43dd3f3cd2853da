/** The twelve who have souls, and their names and faces. */
import { portraitUrl } from "../../figures/felt/portraits";
import { SPEAKERS, type Speaker } from "../../wire.gen";
import { open } from "../parts";

export const soulOf = (look: string) => SPEAKERS.find((who) => who === look);

/** In mid-sentence, the chicks have no capital. */
export const nameOf = (who: Speaker, the = "The") =>
  who === "chick" ? `${the} chicks` : who.charAt(0).toUpperCase() + who.slice(1);

export const visit = (who: Speaker) => open({ kind: "actor", id: who, tab: "About me" });

export const Face = ({ who }: { who: Speaker }) => (
  <img class="face" src={portraitUrl(who)} alt="" />
);
