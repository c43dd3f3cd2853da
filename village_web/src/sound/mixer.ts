/** The way to the speakers: placed channels, a little open air, a limiter and the main fader. */
import type { Chance } from "./chance";
import type { Placing } from "./space";

export const FADE_OUT_SECONDS = 0.25;
const FADE_IN_SECONDS = 0.25;
const LIMITER = { threshold: -9, knee: 0, ratio: 20, attack: 0.002, release: 0.25 };
/** Web Audio's compressor makes up six tenths of what it takes from full scale. This undoes it. */
const TRIM = 10 ** ((0.6 * LIMITER.threshold * (1 - 1 / LIMITER.ratio)) / 20);
const VOLUME = 1.5;
const ECHO = { seconds: 1.1, level: 0.3, hz: 2400 };
/** The time constant with which a channel follows the camera. */
const FOLLOW_SECONDS = 0.12;

/** One sound's level and its place between the speakers. */
export class Channel {
  readonly input: GainNode;
  private panner: StereoPannerNode;

  constructor(output: AudioNode, { gain, pan }: Placing) {
    this.input = new GainNode(output.context, { gain });
    this.panner = new StereoPannerNode(output.context, { pan });
    this.input.connect(this.panner).connect(output);
  }

  move({ gain, pan }: Placing, seconds = FOLLOW_SECONDS): void {
    const now = this.input.context.currentTime;
    this.input.gain.setTargetAtTime(gain, now, seconds);
    this.panner.pan.setTargetAtTime(pan, now, seconds);
  }

  close(): void {
    this.panner.disconnect();
  }
}

export class Mixer {
  readonly input: GainNode;
  private fader: GainNode;

  constructor(context: BaseAudioContext, chance: Chance) {
    this.input = new GainNode(context, { gain: VOLUME });
    this.fader = new GainNode(context, { gain: 0 });
    const rumble = new BiquadFilterNode(context, { type: "highpass", frequency: 45, Q: -3 });
    this.input.connect(rumble);
    this.input
      .connect(new BiquadFilterNode(context, { type: "lowpass", frequency: ECHO.hz, Q: -3 }))
      .connect(new ConvolverNode(context, { buffer: echo(context, chance) }))
      .connect(new GainNode(context, { gain: ECHO.level }))
      .connect(rumble);
    rumble
      .connect(new DynamicsCompressorNode(context, LIMITER))
      .connect(this.fader)
      .connect(context.destination);
    this.fader.gain.setTargetAtTime(TRIM, context.currentTime, FADE_IN_SECONDS / 5);
  }

  fadeOut(): void {
    this.fader.gain.setTargetAtTime(0, this.fader.context.currentTime, FADE_OUT_SECONDS / 8);
  }

  close(): void {
    this.fader.disconnect();
  }
}

/** Noise that dies away, different in each ear. */
function echo(context: BaseAudioContext, chance: Chance): AudioBuffer {
  const length = Math.round(ECHO.seconds * context.sampleRate);
  const buffer = context.createBuffer(2, length, context.sampleRate);
  for (const ear of [0, 1]) {
    const samples = buffer.getChannelData(ear);
    for (let index = 0; index < length; index++) {
      samples[index] = (chance() * 2 - 1) * Math.exp((-7 * index) / length);
    }
  }
  return buffer;
}
