import { CLOSE_UP_FROM, MARGIN } from "./detail";

interface Loan<T> {
  pixels: number;
  askedAt: number;
  value: T | null;
  ready: Promise<void>;
  isComing: boolean;
}

/** Seconds after which a model that has stopped asking loses its claim. */
const PATIENCE = 1;

/**
 * Lends full-size textures to the few models that are largest on screen. Everyone having them
 * would take 250 MB.
 */
export class CloseUps<Key, T> {
  private readonly loans = new Map<Key, Loan<T>>();

  constructor(
    private readonly make: (key: Key) => Promise<T>,
    private readonly release: (value: T) => void,
  ) {}

  /** The model's full-size textures, or null if it has none yet. Call it every frame. */
  ask(key: Key, pixels: number, time: number, places: number): T | null {
    const held = this.loans.get(key);
    if (held) {
      // Several figures may share a model, and the largest speaks for them.
      held.pixels = held.askedAt === time ? Math.max(held.pixels, pixels) : pixels;
      held.askedAt = time;
      return held.value;
    }
    if (pixels >= CLOSE_UP_FROM && this.makeRoom(pixels, time, places)) {
      this.lend(key, pixels, time);
    }
    return null;
  }

  isComing(key: Key): boolean {
    return this.loans.get(key)?.isComing ?? false;
  }

  /** Resolves once everything asked for so far has arrived. */
  async settled(): Promise<void> {
    await Promise.all([...this.loans.values()].map((loan) => loan.ready));
  }

  lent(): T[] {
    return [...this.loans.values()].flatMap((loan) => (loan.value ? [loan.value] : []));
  }

  private makeRoom(pixels: number, time: number, places: number): boolean {
    const claim = (loan: Loan<T>) => (Math.abs(time - loan.askedAt) > PATIENCE ? 0 : loan.pixels);
    while (this.loans.size >= places) {
      const [weakest] = [...this.loans].sort(([, a], [, b]) => claim(a) - claim(b));
      if (!weakest || claim(weakest[1]) * MARGIN ** 2 > pixels) return false;
      this.loans.delete(weakest[0]);
      if (weakest[1].value) this.release(weakest[1].value);
    }
    return true;
  }

  private lend(key: Key, pixels: number, askedAt: number): void {
    const arrive = (value: T) => {
      if (this.loans.get(key) === loan) loan.value = value;
      else this.release(value);
    };
    // If it fails, the smaller textures stay, and they are a complete picture.
    const ready = this.make(key)
      .then(arrive, (error) => console.warn(error))
      .then(() => {
        loan.isComing = false;
      });
    const loan: Loan<T> = { pixels, askedAt, value: null, ready, isComing: true };
    this.loans.set(key, loan);
  }
}
