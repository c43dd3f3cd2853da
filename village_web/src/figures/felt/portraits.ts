import type { Look } from "../../wire.gen";

const URLS = import.meta.glob<string>("../../../../assets/cast/portraits/*.webp", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

/** A square, transparent picture of the head and shoulders, photographed from the model. */
export function portraitUrl(look: Look): string {
  const url = URLS[`../../../../assets/cast/portraits/${look}.webp`];
  if (!url) throw new Error(`No portrait of "${look}": run \`make assets\``);
  return url;
}
