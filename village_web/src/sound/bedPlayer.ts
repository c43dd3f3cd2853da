/** Keeps one bed going. A bed that cannot be heard has nothing running. */
import type { PerspectiveCamera } from "three";
import type { Bed, Surroundings, Wash } from "./beds";
import { between, type Chance } from "./chance";
import { Dealer } from "./dealer";
import { Channel } from "./mixer";
import { placeSpread, WIDEST_PAN } from "./space";
import type { Synth } from "./synth";

const FAINTEST = 0.01;
/** Time constants: of the bed's level and place, and of a wash's wandering. */
const EASE_SECONDS = 0.5;
const WANDER_SECONDS = 0.6;
/** How long a silenced bed takes to fade right away. */
const TAIL_SECONDS = 4;
/** Calls are set going this many seconds early, so that they do not fall on the frames' beat. */
const AHEAD = 0.3;
const SEATS = [-1, -0.5, 0, 0.5, 1];

interface RunningWash extends ReturnType<Synth["band"]> {
  wash: Wash;
  fader: GainNode;
}

export class BedPlayer {
  private channel: Channel;
  /** Fixed places from left to right, among which calls are scattered. */
  private seats: StereoPannerNode[];
  private washes: RunningWash[] = [];
  private dealer: Dealer;
  private heardAt = -Infinity;
  private callAt = 0;
  private wanderAt = 0;

  constructor(
    private bed: Bed,
    private synth: Synth,
    output: AudioNode,
    private chance: Chance,
  ) {
    this.channel = new Channel(output, { gain: 0, pan: 0 });
    this.dealer = new Dealer(bed.calls.length, chance);
    const width = bed.points.length === 0 ? WIDEST_PAN : 0.15;
    this.seats = SEATS.map((side) => new StereoPannerNode(synth.context, { pan: side * width }));
    for (const seat of this.seats) seat.connect(this.channel.input);
  }

  update(surroundings: Surroundings, camera: PerspectiveCamera): void {
    const now = this.synth.context.currentTime;
    const level = this.bed.level(surroundings);
    if (level >= FAINTEST) this.heardAt = now;
    if (now - this.heardAt > TAIL_SECONDS) {
      this.stop();
      return;
    }
    const { gain, pan } = placeSpread(this.bed.points, camera);
    // It falls off faster than an effect does, so that the mill is not a metronome all day.
    this.channel.move({ gain: gain ** 2 * level, pan }, EASE_SECONDS);
    if (this.washes.length === 0) this.washes = this.bed.washes.map((wash) => this.start(wash));
    if (now >= this.wanderAt) this.wander(now);
    this.call(now);
  }

  stop(): void {
    for (const { source, fader } of this.washes.splice(0)) {
      source.stop();
      fader.disconnect();
    }
  }

  private start(wash: Wash): RunningWash {
    const { synth } = this;
    const band = synth.band(wash.hz[0], wash.q);
    const fader = new GainNode(synth.context, { gain: wash.level[0] });
    band.output.connect(fader).connect(this.seats[SEATS.indexOf(0)] as AudioNode);
    synth.startNoise(band.source, synth.context.currentTime);
    return { ...band, wash, fader };
  }

  private wander(now: number): void {
    this.wanderAt = now + between(this.chance, [0.5, 2]);
    for (const { wash, pitches, fader } of this.washes) {
      const hz = between(this.chance, wash.hz);
      for (const pitch of pitches) pitch.setTargetAtTime(hz, now, WANDER_SECONDS);
      fader.gain.setTargetAtTime(between(this.chance, wash.level), now, WANDER_SECONDS);
    }
  }

  private call(now: number): void {
    const { bed, chance } = this;
    if (this.callAt < now) this.callAt = now + AHEAD;
    while (this.callAt <= now + AHEAD) {
      const call = bed.calls[this.dealer.deal()];
      const seat = this.seats[Math.floor(chance() * this.seats.length)];
      if (call && seat) this.synth.play(call(chance), this.callAt, seat);
      this.callAt += between(chance, bed.gap);
    }
  }
}
