/** Cards with an address, as `#case=12`. It follows the open card, and so outlasts a sign-in. */
import { useEffect } from "preact/hooks";
import { type Selection, selection } from "../selection";

interface Link {
  name: string;
  /** The card that `#name=value` leads to, if any. */
  read(value: string): Selection | null;
  /** The value for a card of this link's kind, and otherwise null. */
  write(about: Selection): string | null;
}

const plain = (name: string, card: Selection): Link => ({
  name,
  read: () => card,
  write: (about) => (about.kind === card.kind ? "" : null),
});

const LINKS: Link[] = [
  {
    name: "case",
    read: (value) => (/^\d{1,15}$/.test(value) ? { kind: "case", number: Number(value) } : null),
    write: (about) => (about.kind === "case" ? String(about.number) : null),
  },
  plain("needs-you", { kind: "desk" }),
  plain("gazette", { kind: "gazette" }),
  {
    name: "settings",
    read: (section) => ({ kind: "settings", section }),
    write: (about) => (about.kind === "settings" ? (about.section ?? "") : null),
  },
  plain("register", { kind: "everything" }),
];

export const isAtDesk = (about: Selection | null) =>
  about?.kind === "desk" || about?.kind === "case";

function linkedBy(address: string): Selection | null {
  const fragment = new URLSearchParams(new URL(address).hash.slice(1));
  const link = LINKS.find(({ name }) => fragment.has(name));
  return link?.read(fragment.get(link.name) ?? "") ?? null;
}

export function fragmentFor(about: Selection | null): string {
  for (const { name, write } of LINKS) {
    const value = about && write(about);
    if (value !== null) return value ? `#${name}=${encodeURIComponent(value)}` : `#${name}`;
  }
  return "";
}

// Read on loading, before a key in the same fragment is taken out of the address.
selection.value = linkedBy(location.href);

export function useLinks(): void {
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
