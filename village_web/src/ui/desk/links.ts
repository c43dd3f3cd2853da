/** `#needs-you` and `#case=12`. The address follows the card, so that it outlasts a sign-in. */
import { useEffect } from "preact/hooks";
import { type Selection, selection } from "../../selection";

export const isAtDesk = (about: Selection | null) =>
  about?.kind === "desk" || about?.kind === "case";

function linkedBy(address: string): Selection | null {
  const fragment = new URLSearchParams(new URL(address).hash.slice(1));
  const number = fragment.get("case") ?? "";
  if (/^\d{1,15}$/.test(number)) return { kind: "case", number: Number(number) };
  return fragment.has("needs-you") ? { kind: "desk" } : null;
}

function fragmentFor(about: Selection | null): string {
  if (about?.kind === "case") return `#case=${about.number}`;
  return about?.kind === "desk" ? "#needs-you" : "";
}

// Read on loading, before a key in the same fragment is taken out of the address.
selection.value = linkedBy(location.href);

export function useDeskLinks(): void {
  const fragment = fragmentFor(selection.value);
  useEffect(() => {
    if (!fragment && !linkedBy(location.href)) return;
    history.replaceState(null, "", location.pathname + location.search + fragment);
  }, [fragment]);
  useEffect(() => {
    const follow = ({ newURL }: HashChangeEvent) => {
      selection.value = linkedBy(newURL) ?? selection.value;
    };
    window.addEventListener("hashchange", follow);
    return () => window.removeEventListener("hashchange", follow);
  }, []);
}
