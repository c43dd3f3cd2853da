import type { Look } from "../../wire.gen";
import { DETAIL, type FeltQuality } from "./detail";
import { FeltFigure } from "./feltFigure";
import { loadModel, loadRepertoire } from "./library";
import { modelOf } from "./manifest";

export { Throng } from "./throng";

let made = 0;

/** A new figure. Its model is downloaded once, and it rejects if that fails. */
export async function loadFeltFigure(look: Look, quality: FeltQuality): Promise<FeltFigure> {
  const serial = made++;
  const { name, entry } = modelOf(look);
  const [model, repertoire] = await Promise.all([
    loadModel(name, DETAIL[quality].textureSize),
    loadRepertoire(),
  ]);
  return new FeltFigure(look, serial, entry, model, repertoire, quality);
}
