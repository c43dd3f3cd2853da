// Generated from the pydantic models by `make generate`. Do not edit.
export type Building = "town_hall" | "post_office" | "cinema" | "mill" | "gatehouse" | "bridge_house" | "observatory" | "pigeon_loft" | "hotel" | "storehouse" | "smart_cottage" | "workshop" | "library" | "cottage";
export type BuildingState = "shuttered" | "fine" | "starting" | "unhealthy" | "down" | "unknown";
export type ServiceState = "starting" | "up" | "unhealthy" | "paused" | "restarting" | "stopped" | "crashed" | "unknown";
export type JobState = "idle" | "queued" | "running" | "failed" | "overdue" | "paused" | "unknown";
export type Fault = "connecting" | "no_connection" | "timeout" | "forbidden" | "missing" | "untrusted" | "bad_reply" | "too_many" | "broken";
export type Resident = "nora" | "snuggles" | "frank" | "kai" | "chesterfield" | "zelda" | "linda" | "less" | "hazel" | "hermes" | "pip";
export type Phase = "night" | "blue_hour" | "golden_hour" | "day";
export type Scope = "owner" | "view" | "jobs" | "crew" | "workshop" | "storage" | "alerts" | "investigator" | "executor" | "verifier";
export type Look = "nora" | "snuggles" | "frank" | "kai" | "chesterfield" | "zelda" | "linda" | "less" | "hazel" | "hermes" | "pip" | "chick" | "investigator" | "executor" | "verifier" | "worker" | "gnome_rust" | "gnome_teal" | "gnome_mustard" | "gnome_plum" | "gnome_green" | "foreman";
export type Activity = "idle" | "walk" | "run" | "sit" | "sleep" | "talk" | "listen" | "wave" | "jump_wave" | "nod" | "cheer" | "cry" | "yoga" | "eat" | "fish" | "boule" | "snowboard" | "ring" | "flap" | "sort" | "scan" | "tinker" | "stamp" | "type" | "carry" | "hammer" | "tick" | "peer" | "thumbs_up" | "head_shake" | "hold_hat" | "catch" | "push";
export type Expression = "neutral" | "happy" | "sad";
export type Mark = "working" | "waiting" | "finished" | "failed" | "overdue" | "news";
export type Tone = "work" | "good" | "trouble" | "unknown" | "chat" | "talk" | "reveal";
export type EffectName = "boule" | "float" | "snack" | "parachute" | "received" | "cart" | "mist" | "plan" | "antenna" | "countdown" | "alarm" | "blast";
export type Speaker = "nora" | "snuggles" | "frank" | "kai" | "chesterfield" | "zelda" | "linda" | "less" | "hazel" | "hermes" | "pip" | "chick";
export const SPEAKERS: Speaker[] = ["nora", "snuggles", "frank", "kai", "chesterfield", "zelda", "linda", "less", "hazel", "hermes", "pip", "chick"];
export const RESIDENTS: Resident[] = ["nora", "snuggles", "frank", "kai", "chesterfield", "zelda", "linda", "less", "hazel", "hermes", "pip"];
export const BUILDINGS: Building[] = ["town_hall", "post_office", "cinema", "mill", "gatehouse", "bridge_house", "observatory", "pigeon_loft", "hotel", "storehouse", "smart_cottage", "workshop", "library", "cottage"];
export interface Wire {
  message: Snapshot | Update | Heartbeat;
  tape: TapeIndex;
  layout: Layout;
  CaseFile: CaseFile;
  CaseList: CaseList;
  PushStatus: PushStatus;
  PlanReview: PlanReview;
  Decision: Decision;
  StorySoFar: StorySoFar;
  StorySettings: StorySettings;
  RunHistory: RunHistory;
  Timeline: Timeline;
  Gazette: Gazette;
  DataAccount: DataAccount;
  Sheet: Sheet;
  Trial: Trial;
  KeyRing: KeyRing;
  NewKey: NewKey;
  Pairing: Pairing;
  SoulSheet: SoulSheet;
  SoulCheck: SoulCheck;
  Audition: Audition;
}
/**
 * All the facts and every unfinished cue. The next message has the next sequence number.
 */
export interface Snapshot {
  version: 1;
  epoch: string;
  sequence: number;
  now: Now;
  type: "snapshot";
  demo: boolean;
  seed: number;
  state: State;
  cues: (Walk | Stay | Say | Face | Badge | Tally | Strain | Effect | Sky)[];
  cast: Profile[];
  shots: Shot[];
}
/**
 * One reading of all three clocks, in seconds.
 */
export interface Now {
  wall: number;
  stage: number;
  calendar: number;
  calendar_rate: number;
  utc_offset: number;
}
export interface State {
  services: ServiceView[];
  buildings: BuildingView[];
  jobs: JobView[];
  cases: CaseView[];
  sources: SourceView[];
  crew: CrewView[];
  storage: StorageView[];
  machines: MachineView[];
  milestones: MilestoneView[];
  needs_you: number;
}
export interface ServiceView {
  id: string;
  name: string;
  host: string;
  state: "starting" | "up" | "unhealthy" | "paused" | "restarting" | "stopped" | "crashed" | "unknown";
  building:
    | "town_hall"
    | "post_office"
    | "cinema"
    | "mill"
    | "gatehouse"
    | "bridge_house"
    | "observatory"
    | "pigeon_loft"
    | "hotel"
    | "storehouse"
    | "smart_cottage"
    | "workshop"
    | "library"
    | "cottage";
  site: string;
  room: boolean;
  project: string | null;
  source: "docker" | "hermes" | "local" | "ping" | "otlp" | "api" | "schedule" | "demo";
  since: number | null;
  since_is_rough: boolean;
  exit_code: number | null;
  restarts: number;
  recreated: number;
}
/**
 * A building with at least one service. Any other is shuttered.
 */
export interface BuildingView {
  id: string;
  building:
    | "town_hall"
    | "post_office"
    | "cinema"
    | "mill"
    | "gatehouse"
    | "bridge_house"
    | "observatory"
    | "pigeon_loft"
    | "hotel"
    | "storehouse"
    | "smart_cottage"
    | "workshop"
    | "library"
    | "cottage";
  state: "shuttered" | "fine" | "starting" | "unhealthy" | "down" | "unknown";
  stacks: string[];
  services: number;
  running: number;
  traffic: number | null;
  rooms: boolean[];
}
export interface JobView {
  id: string;
  name: string;
  host: string | null;
  state: "idle" | "queued" | "running" | "failed" | "overdue" | "paused" | "unknown";
  resident:
    | ("nora" | "snuggles" | "frank" | "kai" | "chesterfield" | "zelda" | "linda" | "less" | "hazel" | "hermes" | "pip")
    | null;
  site: string;
  source: "docker" | "hermes" | "local" | "ping" | "otlp" | "api" | "schedule" | "demo";
  started_at: number | null;
  ended_at: number | null;
  failed: boolean;
  undelivered: boolean;
  duration: number | null;
  exit_code: number | null;
  tool_calls: number | null;
  tokens: number | null;
  subagents: number | null;
  next_run: number | null;
  heard_at: number;
}
export interface CaseView {
  id: string;
  number: number;
  lane: "infra" | "home" | "security" | "life_admin";
  state:
    "triage" | "investigating" | "decision" | "executing" | "verifying" | "review" | "closed" | "failed" | "paused";
  role: ("investigator" | "executor" | "verifier") | null;
  personal: boolean;
  needs_you: boolean;
  heard_at: number;
}
export interface SourceView {
  id: string;
  kind: "docker" | "hermes" | "local" | "ping" | "otlp" | "api" | "schedule" | "demo";
  name: string;
  state: "ok" | "unreachable";
  fault:
    | (
        | "connecting"
        | "no_connection"
        | "timeout"
        | "forbidden"
        | "missing"
        | "untrusted"
        | "bad_reply"
        | "too_many"
        | "broken"
      )
    | null;
  since: number;
  scheduler: ("running" | "failing" | "stopped") | null;
  waiting: number;
  waiting_since: number | null;
}
export interface CrewView {
  id: string;
  tool: "claude_code" | "codex";
  parent: string | null;
  role: "code" | "verify" | "build" | "test" | "deploy";
  state: "working" | "waiting" | "idle";
  since: number;
  heard_at: number;
}
export interface StorageView {
  id: string;
  name: string;
  running: boolean;
  paused: boolean;
  percent: number | null;
  eta_seconds: number | null;
  errors: number | null;
  known: boolean;
  heard_at: number;
}
export interface MachineView {
  id: string;
  name: string;
  source: "docker" | "hermes" | "local" | "ping" | "otlp" | "api" | "schedule" | "demo";
  load: number | null;
  heard_at: number;
}
export interface MilestoneView {
  id: string;
  what: "order" | "tests" | "merge" | "release";
  title: string | null;
  ok: boolean;
  at: number;
}
/**
 * Follow the uniform quadratic B-spline of `points`, one span a step.
 */
export interface Walk {
  id: number;
  actor: string;
  issued: number;
  start: number;
  end: number | null;
  track: "body";
  look:
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick"
    | "investigator"
    | "executor"
    | "verifier"
    | "worker"
    | "gnome_rust"
    | "gnome_teal"
    | "gnome_mustard"
    | "gnome_plum"
    | "gnome_green"
    | "foreman";
  radius: number;
  place: string;
  heading: number;
  hop_from: [number, number, number] | null;
  step: number;
  kind: "walk";
  points: [number, number, number][];
  enters: boolean;
  leaves: boolean;
  activity:
    | "idle"
    | "walk"
    | "run"
    | "sit"
    | "sleep"
    | "talk"
    | "listen"
    | "wave"
    | "jump_wave"
    | "nod"
    | "cheer"
    | "cry"
    | "yoga"
    | "eat"
    | "fish"
    | "boule"
    | "snowboard"
    | "ring"
    | "flap"
    | "sort"
    | "scan"
    | "tinker"
    | "stamp"
    | "type"
    | "carry"
    | "hammer"
    | "tick"
    | "peer"
    | "thumbs_up"
    | "head_shake"
    | "hold_hat"
    | "catch"
    | "push";
  is_ride: boolean;
}
/**
 * Take one step's time to turn to `facing` and hop to any `seat`, then do something there.
 */
export interface Stay {
  id: number;
  actor: string;
  issued: number;
  start: number;
  end: number | null;
  track: "body";
  look:
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick"
    | "investigator"
    | "executor"
    | "verifier"
    | "worker"
    | "gnome_rust"
    | "gnome_teal"
    | "gnome_mustard"
    | "gnome_plum"
    | "gnome_green"
    | "foreman";
  radius: number;
  place: string;
  heading: number;
  hop_from: [number, number, number] | null;
  step: number;
  kind: "stay";
  /**
   * @minItems 3
   * @maxItems 3
   */
  at: [number, number, number];
  seat: [number, number, number] | null;
  facing: number;
  faces_viewer: boolean;
  faced_viewer: boolean;
  activity:
    | "idle"
    | "walk"
    | "run"
    | "sit"
    | "sleep"
    | "talk"
    | "listen"
    | "wave"
    | "jump_wave"
    | "nod"
    | "cheer"
    | "cry"
    | "yoga"
    | "eat"
    | "fish"
    | "boule"
    | "snowboard"
    | "ring"
    | "flap"
    | "sort"
    | "scan"
    | "tinker"
    | "stamp"
    | "type"
    | "carry"
    | "hammer"
    | "tick"
    | "peer"
    | "thumbs_up"
    | "head_shake"
    | "hold_hat"
    | "catch"
    | "push";
}
export interface Say {
  id: number;
  actor: string;
  issued: number;
  start: number;
  end: number | null;
  track: "speech";
  kind: "say";
  look:
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick"
    | "investigator"
    | "executor"
    | "verifier"
    | "worker"
    | "gnome_rust"
    | "gnome_teal"
    | "gnome_mustard"
    | "gnome_plum"
    | "gnome_green"
    | "foreman";
  home: string;
  fact: string;
  remark: string;
  tone: "work" | "good" | "trouble" | "unknown" | "chat" | "talk" | "reveal";
}
export interface Face {
  id: number;
  actor: string;
  issued: number;
  start: number;
  end: number | null;
  track: "face";
  kind: "face";
  expression: "neutral" | "happy" | "sad";
}
/**
 * The sign overhead that ties an actor to real work. Without one, nobody is at work.
 */
export interface Badge {
  id: number;
  actor: string;
  issued: number;
  start: number;
  end: number | null;
  track: "prop";
  kind: "badge";
  table: "jobs" | "crew" | "cases" | "storage" | "milestones";
  item: string;
  name: string;
  mark: "working" | "waiting" | "finished" | "failed" | "overdue" | "news";
  more: number;
}
/**
 * A sign at a site, which counts the work that has no actor for want of room.
 */
export interface Tally {
  id: number;
  actor: string;
  issued: number;
  start: number;
  end: number | null;
  track: "prop";
  kind: "tally";
  site: string;
  more: number;
}
/**
 * The Workshop's load. With none playing, no machine's load is known.
 */
export interface Strain {
  id: number;
  actor: string;
  issued: number;
  start: number;
  end: number | null;
  track: "prop";
  kind: "strain";
  percent: number;
  shakes: boolean;
}
/**
 * A prop or a special effect. An actor may have several at once.
 */
export interface Effect {
  id: number;
  actor: string;
  issued: number;
  start: number;
  end: number | null;
  track: "effect";
  kind: "effect";
  name:
    | "boule"
    | "float"
    | "snack"
    | "parachute"
    | "received"
    | "cart"
    | "mist"
    | "plan"
    | "antenna"
    | "countdown"
    | "alarm"
    | "blast";
  /**
   * @minItems 3
   * @maxItems 3
   */
  at: [number, number, number];
  /**
   * @minItems 3
   * @maxItems 3
   */
  to: [number, number, number];
  beats: number[];
}
/**
 * Blend from key to key, one each `step` seconds, and then hold the last.
 */
export interface Sky {
  id: number;
  actor: string;
  issued: number;
  start: number;
  end: number | null;
  track: "sky";
  kind: "sky";
  step: number;
  keys: SkyKey[];
}
export interface SkyKey {
  /**
   * @minItems 2
   * @maxItems 2
   */
  sun: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  moon: [number, number];
  phase: "night" | "blue_hour" | "golden_hour" | "day";
  mist: number;
  drizzle: number;
}
/**
 * What a card says of a kind of character, and the lines that it answers a tap with.
 */
export interface Profile {
  look:
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick"
    | "investigator"
    | "executor"
    | "verifier"
    | "worker"
    | "gnome_rust"
    | "gnome_teal"
    | "gnome_mustard"
    | "gnome_plum"
    | "gnome_green"
    | "foreman";
  name: string;
  about: string;
  tapped_working: string[];
  tapped_idle: string[];
  tapped_asleep: string[];
  opinions: string[];
}
/**
 * It plays from its first key until a later one starts. One that is mended keeps its id.
 */
export interface Shot {
  id: number;
  kind:
    | "opening"
    | "trouble"
    | "order"
    | "summons"
    | "release"
    | "reveal"
    | "unmended"
    | "bench"
    | "countdown"
    | "news"
    | "talk"
    | "stunt"
    | "remark"
    | "work"
    | "pastime"
    | "idle"
    | "walk"
    | "sleep";
  subject: string | null;
  move: "cut" | "turn" | "dash" | "crane";
  settles: number;
  /**
   * Each is time, x, y, z, pan, tilt, focus, wide, tall, lead, depth and flank.
   */
  keys: number[][];
  thought: string;
  notice: Notice | null;
  candidates: Candidate[];
}
/**
 * The subject sees the lens, and waves.
 */
export interface Notice {
  at: number;
  hops: boolean;
}
export interface Candidate {
  kind:
    | "opening"
    | "trouble"
    | "order"
    | "summons"
    | "release"
    | "reveal"
    | "unmended"
    | "bench"
    | "countdown"
    | "news"
    | "talk"
    | "stunt"
    | "remark"
    | "work"
    | "pastime"
    | "idle"
    | "walk"
    | "sleep";
  subject: string;
  score: number;
}
/**
 * What changed. Cues apply before cuts.
 */
export interface Update {
  version: 1;
  epoch: string;
  sequence: number;
  now: Now;
  type: "update";
  changes: Change[];
  needs_you: number;
  cues: (Walk | Stay | Say | Face | Badge | Tally | Strain | Effect | Sky)[];
  cuts: Cut[];
  shots: Shot[];
}
/**
 * One item's new value, or with no value, its removal.
 */
export interface Change {
  table: "services" | "buildings" | "jobs" | "cases" | "sources" | "crew" | "storage" | "machines" | "milestones";
  id: string;
  value:
    | ServiceView
    | BuildingView
    | JobView
    | CaseView
    | SourceView
    | CrewView
    | StorageView
    | MachineView
    | MilestoneView
    | null;
}
/**
 * End a cue early. One that is cut at or before its start never plays.
 */
export interface Cut {
  cue: number;
  at: number;
}
export interface Heartbeat {
  version: 1;
  epoch: string;
  sequence: number;
  now: Now;
  type: "heartbeat";
}
/**
 * `index.json` of a tape. Chunk N is `N.bin`: a list of messages, a snapshot first.
 */
export interface TapeIndex {
  version: 2;
  chunk_seconds: number;
  chunks: number;
  season: SeasonGuide | null;
}
export interface SeasonGuide {
  days: DayGuide[];
  conversations: number;
  by_model: number;
  bench: BenchScene[];
}
export interface DayGuide {
  begins: number;
  opens: number;
  reveals: string[];
  drifts: Drift[];
}
export interface Drift {
  /**
   * @minItems 2
   * @maxItems 2
   */
  between: [
    (
      | "nora"
      | "snuggles"
      | "frank"
      | "kai"
      | "chesterfield"
      | "zelda"
      | "linda"
      | "less"
      | "hazel"
      | "hermes"
      | "pip"
      | "chick"
    ),
    (
      | "nora"
      | "snuggles"
      | "frank"
      | "kai"
      | "chesterfield"
      | "zelda"
      | "linda"
      | "less"
      | "hazel"
      | "hermes"
      | "pip"
      | "chick"
    )
  ];
  is_closer: boolean;
}
/**
 * A step of a bench story, which is played out of its turn.
 */
export interface BenchScene {
  begins: number;
  ends: number;
  arc: string;
  day: number;
}
export interface Layout {
  version: 1;
  radius: number;
  water_level: number;
  hills: Hill[];
  peaks: Peak[];
  ponds: Circle[];
  stream: Strip;
  decks: Deck[];
  places: Place[];
  lanes: Path[];
  railway: [number, number][];
  snowboard_run: [number, number][];
  sites: Site[];
  plots: Site[];
  props: Prop[];
  spots: Spot[];
  perches: Perch[];
}
/**
 * Flat out to `radius`, then easing down to nothing across `skirt`. The highest hill wins.
 */
export interface Hill {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  radius: number;
  skirt: number;
  height: number;
}
export interface Peak {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  radius: number;
  height: number;
}
export interface Circle {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  radius: number;
}
export interface Strip {
  width: number;
  points: [number, number][];
}
/**
 * A bridge or jetty: walkable over water, arching by `rise` along its depth.
 */
export interface Deck {
  id: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  size: [number, number];
  facing: number;
  rise: number;
}
export interface Place {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  radius: number;
  id: string;
  paved: boolean;
}
export interface Path {
  width: number;
  points: [number, number][];
  id: string;
}
export interface Site {
  id: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  size: [number, number];
  facing: number;
  height: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  door: [number, number];
}
export interface Prop {
  id: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  size: [number, number];
  facing: number;
  kind:
    | "fountain"
    | "notice_board"
    | "maypole"
    | "bench"
    | "stall"
    | "lamp"
    | "pole"
    | "oak"
    | "fir"
    | "blossom"
    | "autumn"
    | "bush"
    | "fence"
    | "haystack";
  height: number;
}
/**
 * Where one actor can stop.
 */
export interface Spot {
  id: string;
  place: string;
  use:
    | "work"
    | "seat"
    | "lunch"
    | "yoga"
    | "boule"
    | "fish"
    | "view"
    | "crew"
    | "notice"
    | "crier"
    | "piste"
    | "stand"
    | "talk";
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  facing: number;
  seat: [number, number, number] | null;
}
export interface Perch {
  id: string;
  site: string;
  /**
   * @minItems 3
   * @maxItems 3
   */
  at: [number, number, number];
  facing: number;
}
export interface CaseFile {
  case: Case;
  needs_you: boolean;
  actions: ("acknowledge" | "meant_off" | "done" | "wont_do" | "not_relevant" | "reopen")[];
  review: PlanReview;
  record: Entry[];
}
export interface Case {
  number: number;
  version: number;
  fingerprint: string;
  monitor: string;
  lane: "infra" | "home" | "security" | "life_admin";
  personal: boolean;
  state:
    "triage" | "investigating" | "decision" | "executing" | "verifying" | "review" | "closed" | "failed" | "paused";
  role: ("investigator" | "executor" | "verifier") | null;
  outcome: ("done" | "wont_do" | "not_relevant" | "meant_off" | "cleared") | null;
  stuck: boolean;
  acknowledged: boolean;
  present: boolean;
  misses: number;
  sightings: number;
  regressions: number;
  opened_at: number;
  moved_at: number;
  seen_at: number;
  expires_at: number | null;
  title: string;
  digest: string;
  facts: {
    [k: string]: boolean | number | string | (boolean | number | string | null)[] | null;
  };
}
export interface PlanReview {
  version: number;
  choices: ("approve" | "change" | "abort" | "offer")[];
  needs_consent: boolean;
  is_capped: boolean;
  plan: Plan | null;
  risk: ("low" | "medium" | "high") | null;
  step_risks: ("low" | "medium" | "high")[];
  is_stale: boolean;
  feedback: string;
  answers: string[];
  journal: StepNote[];
  verdict: Verdict | null;
}
export interface Plan {
  /**
   * The cause and the remedy, in a sentence or two.
   */
  summary: string;
  /**
   * @maxItems 20
   */
  claims:
    | []
    | [Claim]
    | [Claim, Claim]
    | [Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim]
    | [Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim, Claim]
    | [
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim
      ]
    | [
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim
      ]
    | [
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim
      ]
    | [
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim,
        Claim
      ];
  /**
   * What you rely on and have not seen.
   *
   * @maxItems 20
   */
  assumptions:
    | []
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string, string, string, string]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ];
  /**
   * @maxItems 20
   */
  questions:
    | []
    | [Question]
    | [Question, Question]
    | [Question, Question, Question]
    | [Question, Question, Question, Question]
    | [Question, Question, Question, Question, Question]
    | [Question, Question, Question, Question, Question, Question]
    | [Question, Question, Question, Question, Question, Question, Question]
    | [Question, Question, Question, Question, Question, Question, Question, Question]
    | [Question, Question, Question, Question, Question, Question, Question, Question, Question]
    | [Question, Question, Question, Question, Question, Question, Question, Question, Question, Question]
    | [Question, Question, Question, Question, Question, Question, Question, Question, Question, Question, Question]
    | [
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question
      ]
    | [
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question
      ]
    | [
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question
      ]
    | [
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question
      ]
    | [
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question
      ]
    | [
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question
      ]
    | [
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question
      ]
    | [
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question
      ]
    | [
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question,
        Question
      ];
  /**
   * @minItems 1
   * @maxItems 20
   */
  steps:
    | [PlanStep]
    | [PlanStep, PlanStep]
    | [PlanStep, PlanStep, PlanStep]
    | [PlanStep, PlanStep, PlanStep, PlanStep]
    | [PlanStep, PlanStep, PlanStep, PlanStep, PlanStep]
    | [PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep]
    | [PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep]
    | [PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep]
    | [PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep]
    | [PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep]
    | [PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep, PlanStep]
    | [
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep
      ]
    | [
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep
      ]
    | [
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep
      ]
    | [
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep
      ]
    | [
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep
      ]
    | [
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep
      ]
    | [
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep
      ]
    | [
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep
      ]
    | [
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep,
        PlanStep
      ];
  /**
   * What the verifier will see if it has worked.
   */
  success: string;
}
export interface Claim {
  /**
   * One thing that you found to be true.
   */
  text: string;
  /**
   * Where you saw it: `fact:NAME` for a fact of the case, `case:NUMBER` for a recalled case, or the tool and what it was asked.
   */
  source: string;
}
export interface Question {
  /**
   * Something that only the owner can say.
   */
  text: string;
  /**
   * The answer that the steps are written for.
   */
  suggested: string;
}
export interface PlanStep {
  /**
   * What is done, in plain words.
   */
  what: string;
  action: "read" | "restart" | "stop" | "configure" | "update" | "delete" | "access" | "send";
  /**
   * The one container, job, file or device, by name.
   */
  target: string;
  /**
   * The exact command, on one line. Nothing else may run.
   */
  command: string;
  /**
   * How to take it back. Needed unless the risk is low.
   */
  undo: string;
  /**
   * The exact command that takes it back, if any.
   */
  undo_command: string;
}
export interface StepNote {
  step: number;
  outcome: "done" | "failed" | "skipped" | "undone";
  note: string;
}
export interface Verdict {
  result: "fixed" | "not_fixed" | "unsure";
  evidence: string;
}
/**
 * The timeline shows `who`, `what` and `note` as they are, as text.
 */
export interface Entry {
  id: number;
  at: number;
  who: string;
  what: string;
  state:
    "triage" | "investigating" | "decision" | "executing" | "verifying" | "review" | "closed" | "failed" | "paused";
  note: string;
}
export interface CaseList {
  total: number;
  cases: CaseLine[];
}
export interface CaseLine {
  number: number;
  title: string;
  lane: "infra" | "home" | "security" | "life_admin";
  state:
    "triage" | "investigating" | "decision" | "executing" | "verifying" | "review" | "closed" | "failed" | "paused";
  outcome: ("done" | "wont_do" | "not_relevant" | "meant_off" | "cleared") | null;
  moved_at: number;
  needs_you: boolean;
  acknowledged: boolean;
}
export interface PushStatus {
  is_set_up: boolean;
  has_links: boolean;
  waiting: number;
  next_try: number | null;
  last_push: Attempt | null;
  last_heartbeat: Attempt | null;
}
export interface Attempt {
  at: number;
  problem: string | null;
}
export interface Decision {
  version: number;
  choice: "approve" | "change" | "abort" | "offer";
  answers:
    | []
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string, string, string, string, string, string, string]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | [
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string,
        string
      ]
    | null;
  note: string;
  consent: boolean;
}
export interface StorySoFar {
  season: number;
  day: number;
  residents: AboutMe[];
  arcs: ArcSoFar[];
  whispers: WhisperSoFar[];
  lately: Conversation[];
}
export interface AboutMe {
  who:
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick";
  mood: "glad" | "calm" | "low" | "cross";
  mood_after:
    | (
        | "nora"
        | "snuggles"
        | "frank"
        | "kai"
        | "chesterfield"
        | "zelda"
        | "linda"
        | "less"
        | "hazel"
        | "hermes"
        | "pip"
        | "chick"
      )
    | null;
  goal: string;
  outlook: string;
  dream: string;
  night_by: "model" | "template";
  quirks: string[];
  memories: string[];
  friendships: Friendship[];
}
export interface Friendship {
  other:
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick";
  fondness: number;
  trust: number;
  warmth: "warm" | "plain" | "cool";
  opinion: string;
  joke: string | null;
}
export interface ArcSoFar {
  id: string;
  title: string;
  is_over: boolean;
  beats: Conversation[];
}
export interface Conversation {
  id: string;
  number: number;
  season: number;
  day: number;
  hour: number;
  topic: "beat" | "news" | "rumour" | "gossip" | "small_talk";
  place:
    | "bench"
    | "square"
    | "market"
    | "pond"
    | "boule_pitch"
    | "yoga_lawn"
    | "post_office"
    | "gatehouse"
    | "mill"
    | "cinema"
    | "bridge_house"
    | "observatory"
    | "pigeon_loft"
    | "kennel"
    | "town_hall";
  by: "model" | "template";
  lines: Line[];
  arc: string | null;
  step: ("recap" | "tension" | "reveal") | null;
  is_ending: boolean;
}
export interface Line {
  speaker:
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick";
  text: string;
  face: "neutral" | "happy" | "sad";
}
export interface WhisperSoFar {
  id: string;
  is_going: boolean;
  tellings: Telling[];
}
export interface Telling {
  teller:
    | (
        | "nora"
        | "snuggles"
        | "frank"
        | "kai"
        | "chesterfield"
        | "zelda"
        | "linda"
        | "less"
        | "hazel"
        | "hermes"
        | "pip"
        | "chick"
      )
    | "owner";
  listener:
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick";
  text: string;
}
export interface StorySettings {
  muse: MuseHealth | null;
  folder: string;
  edited: string[];
  faults: string[];
  secrets: SoulSecret[];
}
export interface MuseHealth {
  model: string;
  daily_calls: number;
  usage: Usage;
  is_checking: boolean;
  rests_for: number;
}
export interface Usage {
  day: number;
  calls: number;
  passed: number;
  dream: Check | null;
  last_failure: Check | null;
}
export interface Check {
  at: number;
  failed: ("daily_cap" | "connect" | "find_model" | "answer" | "read_reply" | "check_words") | null;
  reason: string | null;
}
export interface SoulSecret {
  who:
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick";
  text: string;
  confided_in: (
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick"
  )[];
}
export interface RunHistory {
  runs: {
    [k: string]: Run[];
  };
}
export interface Run {
  started_at: number;
  ended_at: number;
  duration: number | null;
  outcome: "ok" | "failed" | "undelivered";
  tokens: number | null;
}
export interface Timeline {
  since: number;
  until: number;
  earliest: number;
  bars: Bar[];
  troubled: Stretch[];
  downtime: Stretch[];
  is_being_indexed: boolean;
}
export interface Bar {
  runs: number;
  troubles: number;
  gravest: Happening | null;
}
export interface Happening {
  at: number;
  text: string;
  mood: "bad" | "warning" | "unknown" | "well";
}
export interface Stretch {
  since: number;
  until: number;
}
export interface Gazette {
  since: number;
  until: number;
  has_news: boolean;
  headline: string;
  summary: string;
  pictured:
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick";
  caveats: string[];
  troubles: Report[];
  more_troubles: number;
  notices: Report[];
  jobs: JobTally[];
  more_jobs: number;
  tokens: number;
  overheard: Conversation | null;
  reel: Scene[];
}
export interface Report {
  at: number;
  text: string;
  mood: "bad" | "warning" | "unknown" | "well";
  sequel: string;
  starts: number | null;
}
export interface JobTally {
  name: string;
  runs: number;
  failures: number;
  longest: number | null;
}
export interface Scene {
  at: number;
  text: string;
  mood: "bad" | "warning" | "unknown" | "well";
  starts: number;
  seconds: number;
  star: string;
}
export interface DataAccount {
  sources: SourceAccount[];
  contacts: Contact[];
  has_model: boolean;
  prompt: SentPrompt | null;
}
export interface SourceAccount {
  title: string;
  signals: KeptSignal[];
  dropped: string;
}
export interface KeptSignal {
  kind: string;
  fields: KeptField[];
}
export interface KeptField {
  name: string;
  holds: string;
}
export interface Contact {
  name: string;
  address: string;
  gets: string;
}
export interface SentPrompt {
  at: number;
  system: string;
  user: string;
  form: string;
}
export interface Sheet {
  file: string;
  version: string;
  fault: string | null;
  locks: {
    [k: string]: string;
  };
  not_yet_used: string[];
  after_restart: string[];
  docker: SourceLine[];
  hermes: SourceLine[];
  latitude: number | null;
  longitude: number | null;
  zone_has_city: boolean;
  sun_heights: number[];
  ollama: string | null;
  model: string;
  model_calls: number;
  names: Named[];
  hidden: string[];
  ntfy: string | null;
  has_ntfy_token: boolean;
  heartbeat: string | null;
  public_url: string | null;
  agents: AgentSettings;
  tokens_spent: number;
  personal_tokens_spent: number;
  demo: DemoSettings;
  moments: string[];
  cities: City[];
}
export interface SourceLine {
  id: string;
  name: string;
  address: string;
  entry: string;
}
export interface Named {
  name: string;
  kinds: ("service" | "project" | "job" | "host" | "array" | "machine")[];
  part_of: number;
  shown: string;
  was_swapped: boolean;
  alias: string | null;
  is_hidden: boolean;
  resident:
    | ("nora" | "snuggles" | "frank" | "kai" | "chesterfield" | "zelda" | "linda" | "less" | "hazel" | "hermes" | "pip")
    | null;
  chosen_resident:
    | ("nora" | "snuggles" | "frank" | "kai" | "chesterfield" | "zelda" | "linda" | "less" | "hazel" | "hermes" | "pip")
    | "robot"
    | null;
  buildings: (
    | "town_hall"
    | "post_office"
    | "cinema"
    | "mill"
    | "gatehouse"
    | "bridge_house"
    | "observatory"
    | "pigeon_loft"
    | "hotel"
    | "storehouse"
    | "smart_cottage"
    | "workshop"
    | "library"
    | "cottage"
  )[];
  chosen_building:
    | (
        | "town_hall"
        | "post_office"
        | "cinema"
        | "mill"
        | "gatehouse"
        | "bridge_house"
        | "observatory"
        | "pigeon_loft"
        | "hotel"
        | "storehouse"
        | "smart_cottage"
        | "workshop"
        | "library"
        | "cottage"
      )
    | null;
}
/**
 * Tokens that all roles together may use in any 24 hours. Personal cases count apart.
 */
export interface AgentSettings {
  daily_tokens: number;
  personal_daily_tokens: number;
}
/**
 * For the demo that a live village offers. `village demo` has flags instead.
 */
export interface DemoSettings {
  seed: number;
  time: string | null;
  moment: string | null;
}
export interface City {
  name: string;
  latitude: number;
  longitude: number;
}
export interface Trial {
  ok: boolean;
  says: string;
}
export interface KeyRing {
  keys: KeyView[];
  devices: DeviceView[];
  since: number;
  stranger_at: number | null;
  link_is_unused: boolean;
  code_is_unused: boolean;
  public_url: string | null;
  embedders: string[];
  proxy_header: string | null;
}
export interface KeyView {
  name: string;
  scope:
    "owner" | "view" | "jobs" | "crew" | "workshop" | "storage" | "alerts" | "investigator" | "executor" | "verifier";
  created: number;
  heard_at: number | null;
  accepted_at: number | null;
  refusal: Refusal | null;
}
export interface Refusal {
  at: number;
  status: number;
  reason: string;
}
export interface DeviceView {
  id: string;
  name: string;
  key_name: string | null;
  scope:
    "owner" | "view" | "jobs" | "crew" | "workshop" | "storage" | "alerts" | "investigator" | "executor" | "verifier";
  signed_in_at: number;
  heard_at: number | null;
  is_this: boolean;
}
export interface NewKey {
  key: string;
}
export interface Pairing {
  link: Link;
  code: string;
  expires: number;
}
export interface Link {
  url: string;
  qr: string[];
}
export interface SoulSheet {
  soul: Soul;
  version: string;
  file: string | null;
  fault: string | null;
  has_model: boolean;
}
/**
 * One resident's character. An owner's file needs only the keys that it changes.
 */
export interface Soul {
  pronoun?: "he" | "she" | "they";
  /**
   * How they talk.
   */
  voice?: string;
  /**
   * @maxItems 8
   */
  quirks?:
    | []
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string];
  /**
   * It follows "I want to".
   */
  goal?: string;
  /**
   * Only the owner reads it.
   */
  secret?: string;
  /**
   * @maxItems 8
   */
  catchphrases?:
    | []
    | [string]
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string]
    | [string, string, string, string, string, string, string]
    | [string, string, string, string, string, string, string, string];
  fond_of?: (
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick"
  )[];
  wary_of?: (
    | "nora"
    | "snuggles"
    | "frank"
    | "kai"
    | "chesterfield"
    | "zelda"
    | "linda"
    | "less"
    | "hazel"
    | "hermes"
    | "pip"
    | "chick"
  )[];
}
export interface SoulCheck {
  flaws: Flaw[];
  samples: Sample[];
}
export interface Flaw {
  field: string;
  item: number | null;
  cause: string;
}
export interface Sample {
  occasion: string;
  text: string;
}
export interface Audition {
  lines: string[];
}
