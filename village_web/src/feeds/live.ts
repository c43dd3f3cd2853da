/** The live stream. It is read with fetch, since EventSource cannot tell a 401 from a 502. */
import { signal } from "@preact/signals";
import { renewIfOutdated } from "../app/renewal";
import type { Message, Player } from "../player/player";
import { type Feed, type Link, localSeconds } from "./feed";
import { ask, write } from "./session";
import { StageClock } from "./stageClock";

const VERSION = 1;
/** The server speaks at least every five seconds. */
const SILENCE_MS = 12_000;
/** Old facts may pass for live this long while the page reconnects, and no longer. */
const GRACE_MS = 1_500;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4_000;

/** Each is given the stream's text as it arrives, and the lines that it completes. */
export const overhearing = new Set<(text: string, lines: string[]) => void>();

async function* messagesIn(body: ReadableStream<BufferSource>): AsyncGenerator<Message> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const hear of overhearing) hear(chunk.value, lines);
    for (const line of lines) {
      if (line.startsWith("data: ")) yield JSON.parse(line.slice("data: ".length));
    }
  }
}

export class LiveFeed implements Feed {
  readonly link = signal<Link>("connecting");
  /** Why the server would not stream, if it has said. */
  readonly refusal = signal<string | null>(null);
  /** Asked at each connection, since the time machine leads elsewhere. Null is nowhere. */
  address = (): string | null => this.url;
  private clock = new StageClock();
  private heardAt = Date.now(); // Unlike the page's own clock, it runs on while a phone sleeps.
  private stoppedAt: number | null = 0;
  private attempt = new AbortController();
  private retryMs = FIRST_RETRY_MS;
  private timer = 0;
  private grace = 0;

  constructor(
    private player: Player,
    readonly url: string,
  ) {
    // A hidden page is not a viewer, and a phone kills its streams without a word.
    document.addEventListener("visibilitychange", () => this.connect());
    window.addEventListener("pageshow", (event) => event.persisted && this.connect());
    window.addEventListener("online", () => this.connect());
  }

  /** Time stands still without a connection, so that nobody is seen working on old news. */
  time(): number {
    return this.stoppedAt ?? this.clock.read(localSeconds());
  }

  age(): number {
    return (Date.now() - this.heardAt) / 1000;
  }

  storyUrl(): string {
    return this.url.replace("stream", "story");
  }

  wake(resident: string): Promise<boolean> {
    if (this.address() !== this.url) return Promise.resolve(false);
    return write("POST", this.url.replace("stream", `wake/${resident}`)).then(
      (response) => response.ok,
      () => false,
    );
  }

  connect(): void {
    clearTimeout(this.timer);
    this.attempt.abort();
    this.attempt = new AbortController();
    this.stoppedAt = this.time();
    if (this.link.peek() === "live") this.link.value = "connecting";
    clearTimeout(this.grace);
    const address = this.address();
    if (document.hidden || address === null) return;
    this.grace = window.setTimeout(() => {
      const isWaiting = this.link.peek() === "connecting" && this.player.facts.peek() !== null;
      if (isWaiting) this.link.value = "offline";
    }, GRACE_MS);
    void this.follow(address, this.attempt);
  }

  private async follow(address: string, attempt: AbortController): Promise<void> {
    const link = await this.listen(address, attempt).catch((): Link => "offline");
    if (attempt !== this.attempt) return;
    attempt.abort();
    this.stoppedAt = this.time();
    this.link.value = link;
    // Signed out, it still tries now and then: another tab may sign in.
    this.after(link === "signed_out" ? LONGEST_RETRY_MS : this.retryMs, () => this.connect());
    this.retryMs = Math.min(this.retryMs * 2, LONGEST_RETRY_MS);
  }

  private async listen(address: string, attempt: AbortController): Promise<Link> {
    this.after(SILENCE_MS, () => attempt.abort());
    const response = await ask(address, { signal: attempt.signal, cache: "no-store" });
    if (response.status === 401 || response.status === 403) return "signed_out";
    this.refusal.value = response.ok ? null : (await response.json()).error;
    if (!response.ok || !response.body) return "offline";
    void renewIfOutdated(); // A new version comes with a restart, and so with a new stream.
    for await (const message of messagesIn(response.body)) {
      if (attempt !== this.attempt || message.version !== VERSION) break;
      if (!this.player.take(message)) return "connecting";
      this.heardAt = Date.now();
      if (message.type === "snapshot") this.clock.reset(message.now.stage, localSeconds());
      else this.clock.hear(message.now.stage, localSeconds());
      this.stoppedAt = null;
      this.retryMs = FIRST_RETRY_MS;
      this.link.value = "live";
      this.after(SILENCE_MS, () => attempt.abort());
    }
    return "offline";
  }

  private after(milliseconds: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(action, milliseconds);
  }
}
