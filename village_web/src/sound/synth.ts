/** Turns notes into Web Audio nodes. Every sound is made of sine waves and bands of noise. */
import type { Chance } from "./chance";

export interface Note {
  /** Seconds from the start of the sound, and seconds that the note lasts. */
  at: number;
  length: number;
  /** Roughly its peak, where 1 is full scale. */
  level: number;
  /** It glides through these frequencies at an even pace. */
  hz: number[];
  /** A struck note dies away from its start, and a swell rises and falls. */
  shape: "struck" | "swell";
  /** Makes it a band of noise with this Q, in place of a sine wave. */
  noise?: number;
}

/** A strike that is any quicker clicks. */
const ATTACK = 0.005;
const RELEASE = 0.01;
/** The share of its level that a struck note has left when it is released. */
const DIED_AWAY = 0.004;
const SWELL = [0, 0.3, 0.75, 1, 0.95, 0.75, 0.45, 0.2, 0.05, 0];
const NOISE_SECONDS = 5;

export const lengthOf = (notes: Note[]) => Math.max(...notes.map(({ at, length }) => at + length));

export class Synth {
  private white: AudioBuffer;

  constructor(
    readonly context: BaseAudioContext,
    private chance: Chance,
  ) {
    const { sampleRate } = context;
    this.white = context.createBuffer(1, NOISE_SECONDS * sampleRate, sampleRate);
    const samples = this.white.getChannelData(0);
    for (let index = 0; index < samples.length; index++) samples[index] = chance() * 2 - 1;
  }

  play(notes: Note[], when: number, output: AudioNode): void {
    for (const note of notes) this.playNote(note, when + note.at, output);
  }

  /** A band of noise whose peaks are near 1, however wide it is. The caller starts its source. */
  band(hz: number, q: number) {
    const { context } = this;
    // No two sources go round the buffer at the same pace, so its loop is never heard.
    const playbackRate = 0.8 + 0.2 * this.chance();
    const source = new AudioBufferSourceNode(context, {
      buffer: this.white,
      loop: true,
      playbackRate,
    });
    // One filter alone lets through enough treble to hiss.
    const options = { type: "bandpass", frequency: hz, Q: q } as const;
    const first = new BiquadFilterNode(context, options);
    const second = new BiquadFilterNode(context, options);
    const output = new GainNode(context, { gain: 0.45 * Math.sqrt((context.sampleRate * q) / hz) });
    source.connect(first).connect(second).connect(output);
    return { source, output, pitches: [first.frequency, second.frequency] };
  }

  /** Starts a band's source somewhere in the noise. */
  startNoise(source: AudioBufferSourceNode, when: number): void {
    source.start(when, this.chance() * NOISE_SECONDS);
  }

  private sine(hz: number) {
    const source = new OscillatorNode(this.context, { frequency: hz });
    return { source, output: source, pitches: [source.frequency] };
  }

  private playNote(note: Note, start: number, destination: AudioNode): void {
    const [hz = 440] = note.hz;
    const { source, output, pitches } = note.noise ? this.band(hz, note.noise) : this.sine(hz);
    const envelope = new GainNode(this.context, { gain: 0 });
    output.connect(envelope).connect(destination);
    shape(envelope.gain, note, start);
    if (note.hz.length > 1) for (const pitch of pitches) glide(pitch, note, start);
    if (source instanceof AudioBufferSourceNode) this.startNoise(source, start);
    else source.start(start);
    source.stop(start + note.length + RELEASE);
    source.onended = () => envelope.disconnect();
  }
}

function shape(gain: AudioParam, note: Note, start: number): void {
  const { level, length } = note;
  if (note.shape === "swell") {
    const curve = SWELL.map((share) => share * level);
    gain.setValueCurveAtTime(curve, start, length);
    return;
  }
  gain.setValueAtTime(0, start);
  gain.linearRampToValueAtTime(level, start + ATTACK);
  gain.exponentialRampToValueAtTime(level * DIED_AWAY, start + length);
  gain.linearRampToValueAtTime(0, start + length + RELEASE);
}

function glide(pitch: AudioParam, { hz, length }: Note, start: number): void {
  for (const [index, value] of hz.entries()) {
    if (index === 0) pitch.setValueAtTime(value, start);
    else pitch.exponentialRampToValueAtTime(value, start + (length * index) / (hz.length - 1));
  }
}
