/** Everything that is heard, as a function of the frames that it is given. */
import type { SceneFrame } from "../scene/frame";
import { BedPlayer } from "./bedPlayer";
import { BEDS, type Bed, type Surroundings } from "./beds";
import type { Chance } from "./chance";
import { Dealer } from "./dealer";
import { EFFECTS, type SoundName } from "./effects";
import { Guard } from "./guard";
import { Channel, Mixer } from "./mixer";
import { type Moment, Prompter, type Source } from "./moments";
import { actorAt } from "./places";
import { ALL_AROUND, type Placing, placePoint } from "./space";
import { lengthOf, Synth } from "./synth";

export type Hearing = Pick<SceneFrame, "time" | "cues" | "camera"> & Surroundings;

/** Sounds lag the picture by one slow frame, which lets a countdown tick evenly. */
const LAG = 0.07;
/** The audio thread may already be this far ahead, and a note that starts behind it clicks. */
const SOONEST = 0.02;
/** Seconds between updates of the beds and of where sounds are. */
const MOVE_EVERY = 0.1;
/** Anything fainter is not played, and so does not use up its allowance. */
const FAINTEST = 0.12;

interface Voice {
  source: Source;
  carries: number;
  channel: Channel;
  endsAt: number;
}

export class Soundscape {
  readonly mixer: Mixer;
  private synth: Synth;
  private beds: BedPlayer[];
  private prompter = new Prompter();
  private turns = new Map<SoundName, { dealer: Dealer; guard: Guard }>();
  private voices = new Set<Voice>();
  private movedAt = -Infinity;

  constructor(
    private context: BaseAudioContext,
    private chance: Chance,
    beds: Bed[] = Object.values(BEDS),
  ) {
    this.mixer = new Mixer(context, chance);
    this.synth = new Synth(context, chance);
    this.beds = beds.map((bed) => new BedPlayer(bed, this.synth, this.mixer.input, chance));
  }

  /** Returns what began to play. */
  hear(frame: Hearing): { sound: SoundName; variant: number }[] {
    const now = this.context.currentTime;
    if (now - this.movedAt >= MOVE_EVERY) this.move(frame, now);
    return this.prompter.due(frame.cues, frame.time).flatMap((moment) => {
      const variant = this.play(moment, frame);
      return variant === null ? [] : [{ sound: moment.sound, variant }];
    });
  }

  close(): void {
    for (const bed of this.beds) bed.stop();
    this.mixer.close();
  }

  /** Returns the variant that was dealt, or null if the sound is held back. */
  private play(moment: Moment, frame: Hearing): number | null {
    const now = this.context.currentTime;
    const { variants, carries } = EFFECTS[moment.sound];
    const { dealer, guard } = this.turnsOf(moment.sound);
    const placing = place(moment, carries, frame) ?? ALL_AROUND;
    if (placing.gain < FAINTEST || !guard.allows(now)) return null;

    const variant = dealer.deal();
    const notes = variants[variant] ?? [];
    const when = now + Math.max(SOONEST, LAG - (frame.time - moment.time));
    const channel = new Channel(this.mixer.input, placing);
    this.synth.play(notes, when, channel.input);
    this.voices.add({ source: moment, carries, channel, endsAt: when + lengthOf(notes) + LAG });
    return variant;
  }

  private turnsOf(sound: SoundName) {
    const { variants, allowance } = EFFECTS[sound];
    const turns = this.turns.get(sound) ?? {
      dealer: new Dealer(variants.length, this.chance),
      guard: new Guard(allowance),
    };
    this.turns.set(sound, turns);
    return turns;
  }

  private move(frame: Hearing, now: number): void {
    this.movedAt = now;
    for (const bed of this.beds) bed.update(frame, frame.camera);
    for (const voice of this.voices) {
      if (now > voice.endsAt) {
        voice.channel.close();
        this.voices.delete(voice);
        continue;
      }
      const placing = place(voice.source, voice.carries, frame);
      if (placing) voice.channel.move(placing);
    }
  }
}

function place({ actor, point }: Source, carries: number, frame: Hearing): Placing | undefined {
  const at = (actor === undefined ? undefined : actorAt(actor, frame.cues, frame.time)) ?? point;
  if (!at) return undefined;
  const { gain, pan } = placePoint(at, frame.camera);
  return { gain: Math.max(gain, carries), pan };
}
