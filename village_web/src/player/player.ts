/** Holds what the messages have said. It is the same for a live stream and for a tape. */
import { signal } from "@preact/signals";
import { Reel } from "../stalker/reel";
import type { Change, Look, Now, Profile, Snapshot, State, Wire } from "../wire.gen";
import { CueBook } from "./cueBook";

export type Message = Wire["message"];
type Table = Change["table"];
export type Tables = { [Name in Table]: Map<string, State[Name][number]> };

/** Cues are kept a little past their end, since the page's clock runs behind the server's. */
const KEEP_SECONDS = 5;

function tablesOf(state: State): Tables {
  const byId = <Item extends { id: string }>(items: Item[]) =>
    new Map(items.map((item) => [item.id, item]));
  return {
    services: byId(state.services),
    buildings: byId(state.buildings),
    jobs: byId(state.jobs),
    cases: byId(state.cases),
    sources: byId(state.sources),
    crew: byId(state.crew),
    storage: byId(state.storage),
    machines: byId(state.machines),
    milestones: byId(state.milestones),
  };
}

export class Player {
  readonly cues = new CueBook();
  readonly reel = new Reel();
  /** Null until the first snapshot. The object is new after each change; its maps are not. */
  readonly facts = signal<Tables | null>(null);
  readonly demo = signal(false);
  seed = 0;
  cast = new Map<Look, Profile>();
  private last: { epoch: string; sequence: number; now: Now } | null = null;

  /** Returns false if a message was missed, and a snapshot is needed. */
  take(message: Message): boolean {
    if (message.type === "snapshot") {
      this.open(message);
    } else if (!this.isAt(message.epoch, message.sequence - 1)) {
      return false;
    } else if (message.type === "update") {
      this.cues.add(message.cues, message.cuts);
      this.reel.add(message.shots);
      this.change(message.changes);
    }
    this.last = message;
    this.cues.forgetBefore(message.now.stage - KEEP_SECONDS);
    return true;
  }

  isAt(epoch: string, sequence: number): boolean {
    return this.last?.epoch === epoch && this.last.sequence === sequence;
  }

  /** The server's wall clock at a stage time, so that a wrong clock on this device does no harm. */
  wallAt(time: number): number {
    return this.last ? this.last.now.wall + time - this.last.now.stage : 0;
  }

  /** The island's time of day at a stage time, from 0 to 24. */
  hourAt(time: number): number {
    if (!this.last) return 10;
    const { calendar, calendar_rate, stage, utc_offset } = this.last.now;
    return ((calendar + utc_offset + (time - stage) * calendar_rate) / 3600) % 24;
  }

  private open(snapshot: Snapshot): void {
    this.cues.replace(snapshot.cues);
    this.reel.replace(snapshot.shots);
    this.cast = new Map(snapshot.cast.map((profile) => [profile.look, profile]));
    this.seed = snapshot.seed;
    this.demo.value = snapshot.demo;
    this.facts.value = tablesOf(snapshot.state);
  }

  private change(changes: Change[]): void {
    const tables = this.facts.peek();
    if (!tables || changes.length === 0) return;
    for (const { table, id, value } of changes) {
      const items: Map<string, unknown> = tables[table];
      if (value) items.set(id, value);
      else items.delete(id);
    }
    this.facts.value = { ...tables };
  }
}
