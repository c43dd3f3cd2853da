/** The register's tables: what each lists, and its columns after name and state. */
import type { ComponentChildren } from "preact";
import type { Part } from "../../player/cueBook";
import type { Player, Tables } from "../../player/player";
import type {
  BuildingView,
  CaseView,
  CrewView,
  JobView,
  Look,
  MachineView,
  MilestoneView,
  ServiceView,
  SourceView,
  StorageView,
} from "../../wire.gen";
import { LANES } from "../desk/words";
import { doing } from "../doing";
import type { Row } from "../parts";
import * as rows from "../rows";
import { SmallRunChart } from "../runs/RunChart";
import { type Trouble, troublesIn } from "../troubles";
import { WakeButton } from "../WakeButton";
import { duration, runLength, SITES, SOURCES, siteName, TOOLS } from "../words";
import type { SortKey } from "./arrange";

/** The village at one moment. */
export interface Moment {
  facts: Tables;
  player: Player;
  stage: number;
  wall: number;
}

export interface Column<Item> {
  title: string;
  /** What it sorts by. Text is also searched, and is shown unless there is a `cell`. */
  key(item: Item, moment: Moment): SortKey;
  cell?(item: Item, moment: Moment): ComponentChildren;
  /** On a phone the cells run on as one line, and a bare figure needs its word. */
  label?: string;
  /** Per cent of the table's width. The others share what is left. */
  share?: number;
}

export interface Book<Item = unknown> {
  id: string;
  title: string;
  /** Said when it has no rows. */
  empty: string;
  items(moment: Moment): Map<string, Item>;
  row(item: Item, moment: Moment): Row;
  columns: Column<Item>[];
  /** The column that it is sorted by at first, if not the state. */
  firstOrder?: number;
  face?(item: Item): Look;
  /** A button beside the name. */
  action?(item: Item): ComponentChildren;
}

const book = <Item,>(described: Book<Item>) => described as Book;

const byId = <Item extends { id: string }>(items: Item[]) =>
  new Map(items.map((item) => [item.id, item]));

/** A moment in the past, the latest first. */
const ago = <Item,>(title: string, at: (item: Item) => number | null): Column<Item> => ({
  title,
  label: title.toLowerCase(),
  key: (item) => (at(item) === null ? null : -Number(at(item))),
  cell: (item, { wall }) => at(item) !== null && `${duration(wall - Number(at(item)))} ago`,
});

const nameOfSite = (site: string, { facts }: Moment) => siteName(site, facts.buildings.get(site));

const troubles = book<Trouble>({
  id: "troubles",
  title: "Wrong or waiting",
  empty: "Nothing is wrong, and nothing waits.",
  items: ({ facts, wall }) => new Map(troublesIn(facts, wall).map((each) => [each.key, each])),
  row: rows.troubleRow,
  columns: [
    {
      title: "Where",
      share: 30,
      key({ opens }, moment) {
        const job = opens.kind === "job" ? moment.facts.jobs.get(opens.id) : undefined;
        const site = opens.kind === "site" ? opens.id : job?.site;
        return site ? nameOfSite(site, moment) : "A source";
      },
    },
  ],
});

const cases = book<CaseView>({
  id: "cases",
  title: "Cases",
  empty: "No case is open.",
  items: ({ facts }) => facts.cases,
  row: (item, { wall }) => rows.caseRow(item, wall),
  columns: [
    { title: "Lane", key: ({ lane }) => LANES[lane] },
    { title: "With", label: "with", key: (item) => (item.needs_you ? "you" : item.role) },
    ago("Changed", (item) => item.heard_at),
  ],
});

function nextRun({ next_run }: JobView, { wall }: Moment): string | false {
  if (next_run === null) return false;
  return next_run < wall ? `${duration(wall - next_run)} ago` : `in ${duration(next_run - wall)}`;
}

const jobs = book<JobView>({
  id: "jobs",
  title: "Jobs",
  empty: "No job has reported.",
  items: ({ facts }) => facts.jobs,
  row: (job, { wall }) => ({
    ...rows.jobRow(job, wall),
    // Jobs on two hosts may share a name.
    name: job.host === null || job.host === job.source ? job.name : `${job.name} on ${job.host}`,
  }),
  columns: [
    {
      title: "Done by",
      share: 13,
      key: (job, { player }) => player.cast.get(job.resident ?? "worker")?.name ?? null,
    },
    ago("Last run", (job) => (job.state === "running" ? job.started_at : job.ended_at)),
    {
      title: "Took",
      label: "took",
      key: (job) => job.duration,
      cell: (job) => job.duration !== null && runLength(job.duration),
    },
    { title: "Due", label: "due", key: (job) => job.next_run, cell: nextRun },
    {
      title: "History",
      share: 11,
      key: (job) => (job.ended_at === null ? null : Number(!job.failed)), // The lately failed first.
      cell: (job) => job.ended_at !== null && <SmallRunChart job={job} />,
    },
  ],
});

const services = book<ServiceView>({
  id: "services",
  title: "Services",
  empty: "No service has been seen.",
  items: ({ facts }) => facts.services,
  row: (service, { wall }) => ({
    ...rows.serviceRow(service, wall, false),
    opens: { kind: "site", id: service.site },
  }),
  columns: [
    { title: "Building", share: 20, key: (service, moment) => nameOfSite(service.site, moment) },
    { title: "Host", label: "on", key: (service) => service.host },
    {
      title: "Since",
      share: 28,
      key: ({ since }) => (since === null ? null : -since),
      cell: (service, { wall }) => rows.serviceRow(service, wall, false).detail,
    },
  ],
});

/** Shuttered ones too, since this is the way to each by keyboard. */
export const sitesIn = (facts: Tables) => [
  ...new Set([...Object.keys(SITES), ...facts.buildings.keys()]),
];

const buildings = book<{ id: string; view: BuildingView | undefined }>({
  id: "buildings",
  title: "Buildings",
  empty: "",
  items: ({ facts }) => byId(sitesIn(facts).map((id) => ({ id, view: facts.buildings.get(id) }))),
  row: ({ id, view }) => ({
    id,
    name: siteName(id, view),
    state: view?.state ?? "shuttered",
    detail: "",
    opens: { kind: "site", id },
  }),
  columns: [
    {
      title: "Running",
      label: "running",
      key: ({ view }) => view?.services ?? null,
      cell: ({ view }) =>
        view && `${view.state === "unknown" ? "?" : view.running} of ${view.services}`,
    },
    {
      title: "Holds",
      share: 46,
      key: ({ id, view }) => SITES[id]?.holds ?? view?.stacks.join(", ") ?? null,
    },
  ],
});

const residents = book<Part>({
  id: "residents",
  title: "Residents",
  empty: "Nobody is out of doors.",
  items: ({ player, stage }) => player.cues.partsAt(stage),
  row: (part, { player }) => rows.actorRow(part, player.cast.get(part.body.look)),
  face: (part) => part.body.look,
  columns: [
    {
      title: "Doing",
      key: (part) => doing(part) + (part.prop?.name ? ` (${part.prop.name})` : ""),
    },
  ],
  action: (part) => <WakeButton part={part} />,
});

const crew = book<CrewView>({
  id: "crew",
  title: "Crew",
  empty: "No coding agent has reported.",
  items: ({ facts }) => facts.crew,
  row: (agent, { wall }) => rows.crewRow(agent, wall),
  columns: [
    { title: "Tool", key: ({ tool, parent }) => TOOLS[tool] + (parent ? ", a sub-agent" : "") },
    ago("Since", (agent) => agent.since),
    ago("Last word", (agent) => agent.heard_at),
  ],
});

const storage = book<StorageView>({
  id: "storage",
  title: "Storage",
  empty: "No parity check or scrub has reported.",
  items: ({ facts }) => facts.storage,
  row: (array, { wall }) => rows.storageRow(array, wall),
  columns: [
    {
      title: "Checked",
      label: "checked",
      key: ({ percent }) => percent,
      cell: ({ percent }) => percent !== null && `${percent.toFixed(1)}%`,
    },
    {
      title: "Left",
      label: "left",
      key: (array) => array.eta_seconds,
      cell: (array) => array.eta_seconds !== null && duration(array.eta_seconds),
    },
    { title: "Errors", label: "errors", key: ({ errors }) => errors },
    ago("Reported", (array) => array.heard_at),
  ],
});

const machines = book<MachineView>({
  id: "machines",
  title: "Machines",
  empty: "No machine has reported its load.",
  items: ({ facts }) => facts.machines,
  row: (machine, { wall }) => rows.machineRow(machine, wall),
  firstOrder: 0,
  columns: [
    { title: "From", label: "from", key: ({ source }) => SOURCES[source] },
    ago("Read", (machine) => machine.heard_at),
  ],
});

const milestones = book<MilestoneView>({
  id: "milestones",
  title: "Workshop news",
  empty: "No order, test, merge or release has been reported.",
  items: ({ facts }) => facts.milestones,
  row: (milestone, { wall }) => rows.milestoneRow(milestone, wall),
  firstOrder: 2,
  columns: [ago("Reported", (milestone) => milestone.at)],
});

const sources = book<SourceView>({
  id: "sources",
  title: "Sources",
  empty: "No Docker host or Hermes home is watched.",
  items: ({ facts }) => facts.sources,
  row: (source, { wall }) => rows.sourceRow(source, wall),
  columns: [
    {
      title: "Reading",
      key: ({ kind }) => SOURCES[kind],
      cell: (source, { wall }) => rows.sourceRow(source, wall).detail,
    },
  ],
});

export const BOOKS = [
  troubles,
  cases,
  jobs,
  services,
  buildings,
  residents,
  crew,
  storage,
  machines,
  milestones,
  sources,
];
