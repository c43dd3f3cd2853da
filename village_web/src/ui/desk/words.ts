/** The desk's words for the wire's names. */
import type { Case, CaseFile, CaseLine } from "../../wire.gen";
import type { Mood } from "../words";

export type Action = CaseFile["actions"][number];

export const LANES: Record<Case["lane"], string> = {
  infra: "Infra",
  home: "Home",
  security: "Security",
  life_admin: "Life admin",
};

const STATES: Record<Case["state"], string> = {
  triage: "Waiting for an agent",
  investigating: "Being investigated",
  decision: "Yours to decide",
  executing: "Being put right",
  verifying: "Being verified",
  review: "Needs you",
  failed: "Failed",
  paused: "Paused",
  closed: "Closed",
};

const OUTCOMES: Record<NonNullable<Case["outcome"]>, string> = {
  done: "Done",
  wont_do: "Won't do",
  not_relevant: "Not relevant",
  meant_off: "Meant to be off",
  cleared: "Cleared by itself",
};

export const ACTIONS: Record<Action, { label: string; means: string }> = {
  acknowledge: { label: "Acknowledge", means: "Quiet until it changes" },
  meant_off: { label: OUTCOMES.meant_off, means: "Never ask again" },
  done: { label: OUTCOMES.done, means: "Tell me if it returns" },
  wont_do: { label: OUTCOMES.wont_do, means: "Unless it changes" },
  not_relevant: { label: OUTCOMES.not_relevant, means: "Never ask again" },
  reopen: { label: "Reopen", means: "Back into Needs you" },
};

export type Standing = Pick<CaseLine, "state" | "outcome" | "acknowledged" | "needs_you">;

export function standingOf(about: Standing): { says: string; mood: Mood } {
  const { state, outcome, acknowledged, needs_you } = about;
  if (outcome) {
    const isWell = outcome === "done" || outcome === "cleared";
    return { says: OUTCOMES[outcome], mood: isWell ? "well" : "quiet" };
  }
  if (acknowledged) return { says: "Acknowledged", mood: "quiet" };
  if (needs_you) return { says: STATES[state], mood: state === "failed" ? "bad" : "warning" };
  const isResting = state === "triage" || state === "paused";
  return { says: STATES[state], mood: isResting ? "quiet" : "busy" };
}

const DATE = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

export const dateOf = (time: number) => DATE.format(time * 1000);

/** `failed_in_a_row` gives "Failed in a row". */
export function sentenceCase(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** Unix times of this century, which no count or size that is named `…_at` would be. */
const isTime = (fact: number) => fact > 9e8 && fact < 5e9;

export function factInWords(name: string, fact: Case["facts"][string]): string {
  if (Array.isArray(fact)) return fact.map((item) => factInWords("", item)).join(", ") || "none";
  if (typeof fact === "boolean") return fact ? "yes" : "no";
  if (typeof fact !== "number") return fact ?? "unknown";
  const isNamedAsTime = /(^|_)(at|since)$/.test(name);
  return isNamedAsTime && isTime(fact) ? dateOf(fact) : fact.toLocaleString("en");
}
