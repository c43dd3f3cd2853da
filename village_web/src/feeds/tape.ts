/** Plays a tape, round and round. */
import { batch, signal } from "@preact/signals";
import { fetchPacked } from "../packed";
import type { Message, Player } from "../player/player";
import type { TapeIndex } from "../wire.gen";
import { type Feed, type Link, localSeconds } from "./feed";
import { stirring } from "./stirring";

const TICK_MS = 50;
const RETRY_MS = 3_000;
/** Further ahead than this, it is quicker to seek than to play through. */
const LONGEST_CATCH_UP = 2;
/** Seconds for the curtain to close, before a jump that a viewer would see. */
const CURTAIN = 0.8;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

export class TapeFeed implements Feed {
  readonly link = signal<Link>("connecting");
  readonly index = signal<TapeIndex | null>(null);
  /** Where it is about to jump to, and whether that is because it has run out. */
  readonly destination = signal<{ time: number; isEncore: boolean } | null>(null);
  private chunks = new Map<number, Promise<Message[]>>();
  /** The chunk being played, and how many of its messages have been. */
  private cursor = { chunk: -1, played: 0 };
  private position = 0;
  /** The local time at which the tape was at `position`, or null while it is held. */
  private runningSince: number | null = null;
  private isTakenOver = false;
  private work: Promise<unknown> = Promise.resolve();

  constructor(
    private player: Player,
    private folder: string,
  ) {}

  get length(): number {
    const index = this.index.peek();
    return index ? index.chunks * index.chunk_seconds : 0;
  }

  time(): number {
    const running = this.runningSince === null ? 0 : localSeconds() - this.runningSince;
    // Cues are known only a little ahead, so the picture waits for a chunk that is slow to come.
    return this.position + Math.min(running, 0.3);
  }

  async wake(resident: string): Promise<boolean> {
    this.player.cues.add(stirring(this.player, resident, this.time()), []);
    return true;
  }

  storyUrl(): string {
    return `${this.folder}/story-${this.cursor.chunk}.bin`;
  }

  age(): number {
    return 0;
  }

  async play(from: number): Promise<void> {
    for (let isFirst = true; !this.isTakenOver; ) {
      let pause = TICK_MS;
      try {
        await this.inTurn(() => this.tick(isFirst ? from : null));
        isFirst = false;
      } catch {
        this.link.value = "offline";
        pause = RETRY_MS;
      }
      await sleep(pause);
    }
  }

  /** Jumps behind the curtain, and plays on. Resolves to whether that part could be fetched. */
  async goTo(time: number, isEncore = false): Promise<boolean> {
    const destination = { time, isEncore };
    this.destination.value = destination;
    await sleep(CURTAIN * 1000);
    if (this.destination.peek() !== destination) return true; // Another was asked for since.
    try {
      await this.inTurn(async () => {
        await this.jumpTo(time);
        if (!this.isTakenOver) this.runningSince = localSeconds();
      });
      return true;
    } catch {
      return false;
    } finally {
      if (this.destination.peek() === destination) this.destination.value = null;
    }
  }

  /** Takes over the clock and plays through the next seconds. */
  step(seconds: number): Promise<void> {
    return this.takeOver(() => this.playTo(this.position + seconds));
  }

  /** Takes over the clock and jumps to a time. */
  seek(time: number): Promise<void> {
    return this.takeOver(() => this.jumpTo(time));
  }

  private takeOver(action: () => Promise<void>): Promise<void> {
    return this.inTurn(() => {
      this.isTakenOver = true;
      this.runningSince = null;
      return action();
    });
  }

  private inTurn(action: () => Promise<void>): Promise<void> {
    const done = this.work.then(action);
    this.work = done.catch(() => {});
    return done;
  }

  private async tick(from: number | null): Promise<void> {
    if (this.isTakenOver) return;
    const now = localSeconds();
    const elapsed = this.runningSince === null ? 0 : now - this.runningSince;
    if (from !== null) await this.jumpTo(from);
    else if (elapsed > LONGEST_CATCH_UP) await this.jumpTo(this.position + elapsed);
    else await this.playTo(this.position + elapsed);
    this.runningSince = from === null ? now : localSeconds();
    const isEnding = this.position > this.length - 1.5 * CURTAIN;
    if (isEnding && !this.destination.peek()) void this.goTo(0, true);
  }

  private async jumpTo(wanted: number): Promise<void> {
    this.index.value ??= (await (await fetch(`${this.folder}/index.json`)).json()) as TapeIndex;
    const time = ((wanted % this.length) + this.length) % this.length;
    const chunk = Math.floor(time / this.index.value.chunk_seconds);
    const messages = await this.load(chunk);
    this.cursor = { chunk, played: 0 };
    this.deliver(messages, time);
  }

  private async playTo(time: number): Promise<void> {
    const index = this.index.peek();
    if (!index || time >= this.length || time < this.position) return this.jumpTo(time);
    const { chunk_seconds } = index;
    while (time >= (this.cursor.chunk + 1) * chunk_seconds) {
      const next = await this.load(this.cursor.chunk + 1);
      this.deliver(await this.load(this.cursor.chunk), Infinity);
      // Playing through, the snapshot that opens the next chunk holds nothing new.
      const isKnown = next[0] && this.player.isAt(next[0].epoch, next[0].sequence);
      this.cursor = { chunk: this.cursor.chunk + 1, played: isKnown ? 1 : 0 };
    }
    this.deliver(await this.load(this.cursor.chunk), time);
  }

  private deliver(messages: Message[], time: number): void {
    batch(() => {
      for (const message of messages.slice(this.cursor.played)) {
        if (message.now.stage > time) break;
        this.player.take(message);
        this.cursor.played++;
      }
      if (Number.isFinite(time)) this.position = time;
      this.link.value = "live";
    });
  }

  /** Fetches a chunk and the one after it, and lets go of any that are far away. */
  private load(chunk: number): Promise<Message[]> {
    const next = (chunk + 1) % (this.index.peek()?.chunks ?? 1);
    for (const held of this.chunks.keys()) {
      if (Math.abs(held - chunk) > 2 && held !== next) this.chunks.delete(held);
    }
    const messages = this.request(chunk);
    if (this.link.peek() === "live") this.request(next);
    return messages;
  }

  private request(chunk: number): Promise<Message[]> {
    let messages = this.chunks.get(chunk);
    if (!messages) {
      messages = fetchPacked<Message[]>(`${this.folder}/${chunk}.bin`);
      this.chunks.set(chunk, messages);
      messages.catch(() => setTimeout(() => this.chunks.delete(chunk), RETRY_MS));
    }
    return messages;
  }
}
