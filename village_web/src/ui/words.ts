/** The page's words for the wire's names. */
import { FAMILIES } from "../families";
import type {
  BuildingState,
  BuildingView,
  CrewView,
  Fault,
  JobState,
  JobView,
  Mark,
  MilestoneView,
  ServiceState,
} from "../wire.gen";

/** How a state is drawn on a card. Each has its own shape as well as its own colour. */
export type Mood = "well" | "busy" | "quiet" | "warning" | "bad" | "unknown";

const { cottage: COTTAGE, ...ONE_OF_A_KIND } = FAMILIES;
export const SITES: Record<string, { name: string; holds: string }> = {
  ...ONE_OF_A_KIND,
  kennel: { name: "Kennel", holds: "Where Snuggles does the watchdog jobs" },
  pips_hut: { name: "Pip's hut", holds: "Where Pip waits to be asked" },
  robot_dock: { name: "Robot dock", holds: "Where the robots come from" },
};

export function siteName(site: string, view?: BuildingView): string {
  const stacks = view?.stacks ?? [];
  const cottage = stacks.length === 1 ? `${stacks[0]} cottage` : "Shared cottage";
  return SITES[site]?.name ?? (stacks.length ? cottage : COTTAGE.name);
}

const PLACES: Record<string, string> = {
  square: "the square",
  market: "the market",
  workshop_yard: "the Workshop yard",
  yoga_lawn: "the yoga lawn",
  boule_pitch: "the boule pitch",
  pond: "the pond",
  meadow: "the meadow",
  piste: "the Alps",
  railway: "the railway",
  pips_hut: "Pip's hut",
  hotel: "the Grand Webby Hotel",
};

export const placeName = (place: string) => PLACES[place] ?? `the ${siteName(place).toLowerCase()}`;

export const MOODS: Record<ServiceState | JobState | BuildingState | CrewView["state"], Mood> = {
  working: "busy",
  waiting: "warning",
  up: "well",
  fine: "well",
  idle: "well",
  running: "busy",
  starting: "busy",
  queued: "quiet",
  paused: "quiet",
  stopped: "quiet",
  shuttered: "quiet",
  unhealthy: "warning",
  overdue: "warning",
  restarting: "bad",
  crashed: "bad",
  down: "bad",
  failed: "bad",
  unknown: "unknown",
};

const GRAVEST_FIRST: Mood[] = ["bad", "warning", "unknown", "busy", "well", "quiet"];
export const gravity = (mood: Mood) => GRAVEST_FIRST.indexOf(mood);
export const isTrouble = (mood: Mood) => gravity(mood) < gravity("busy");

export const MARKS: Record<Mark, string> = {
  working: "",
  waiting: "waiting",
  news: "",
  finished: "finished",
  failed: "failed",
  overdue: "overdue",
};

export const FAULTS: Record<Fault, string> = {
  connecting: "connecting",
  no_connection: "does not answer",
  timeout: "is too slow to answer",
  forbidden: "refuses access",
  missing: "is not there",
  untrusted: "has a certificate that is not trusted",
  bad_reply: "gives replies that cannot be read",
  too_many: "has more containers than the Village can hold",
  broken: "could not be followed; see the server's log",
};

export const SOURCES: Record<JobView["source"], string> = {
  docker: "Docker",
  hermes: "Hermes",
  local: "this machine",
  otlp: "a trace",
  ping: "a ping",
  api: "a signal",
  schedule: "its cron line",
  demo: "the demo",
};

export const ROLES: Record<CrewView["role"], string> = {
  code: "Coder",
  verify: "Reviewer",
  build: "Builder",
  test: "Tester",
  deploy: "Deployer",
};

export const TOOLS: Record<CrewView["tool"], string> = {
  claude_code: "Claude Code",
  codex: "Codex",
};

export const MILESTONES: Record<MilestoneView["what"], string> = {
  order: "ordered",
  tests: "passed",
  merge: "merged",
  release: "released",
};

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** A length of time to the nearest large unit. */
export function duration(seconds: number): string {
  const whole = Math.max(0, Math.round(seconds));
  if (whole < 90) return `${whole} s`;
  if (whole < 5400) return `${Math.round(whole / 60)} min`;
  if (whole < 172_800) return `${Math.round(whole / 3600)} h`;
  return `${Math.round(whole / 86_400)} days`;
}

/** How long a run took, with the fraction that a very short one needs. */
export function runLength(seconds: number): string {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
}
