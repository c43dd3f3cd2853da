/** Props, special effects and the toys' shadows: a pure function of the cues and the time. */
import {
  CustomBlending,
  Group,
  SrcColorFactor,
  UniformsLib,
  UniformsUtils,
  type Vector3,
  ZeroFactor,
} from "three";
import type { Quality } from "../quality";
import type { SceneFrame } from "../scene/frame";
import type { Shading } from "../scene/life/shading";
import type { EffectName, Layout } from "../wire.gen";
import { alarm } from "./alarm";
import { blast } from "./blast";
import { Call } from "./call";
import { cart, mist, parachute, received } from "./deliveries";
import { createLettering } from "./lettering";
import { boule, float, snack } from "./pastimes";
import { Pieces } from "./pieces";
import type { Playing } from "./playing";
import { antenna, plan } from "./robots";
import { FRAGMENT_SHADER, vertexShader } from "./shaders";
import { sewStock } from "./stock";
import type { Toy } from "./toys";
import { traces } from "./traces";
import { Workshop } from "./workshop";

const EFFECTS: Record<EffectName, ((playing: Playing) => void) | null> = {
  boule,
  float,
  snack,
  parachute,
  received,
  cart,
  mist,
  plan,
  antenna,
  alarm,
  blast,
  countdown: null, // A tag, like all other text that changes.
};

/** Shadows go on after the island and before the toys, so they never tint a sole. */
const SHADOW_ORDER = 1.5;
/** After the chimneys' smoke, and before the signs of trouble, which nothing may veil. */
const SOFT_ORDER = 10.2;
/** Metres above the ground: the painted island's cobbles stand proud of it. */
const SHADOW_LIFT = { simple: 0.02, painted: 0.065 };

const BLENDED = { transparent: true, depthWrite: false };
const MULTIPLIED = {
  blending: CustomBlending,
  blendSrc: ZeroFactor,
  blendDst: SrcColorFactor,
  depthWrite: false,
};

export class Props {
  readonly root = new Group();
  readonly pieces: Pieces;
  private workshop: Workshop;
  private soft: Call;
  /** The Simple tier has no calls to spare for these, so there `soft` draws everything. */
  private apart: { shadows: Call; solids: Call } | null = null;

  constructor(
    private layout: Layout,
    quality: Quality,
    canvas = document.createElement("canvas"),
  ) {
    const stock = sewStock();
    const isSimple = quality === "simple";
    const island = isSimple ? "simple" : "painted";
    this.pieces = new Pieces(stock);
    this.workshop = new Workshop(layout, island);
    const uniforms = {
      pieces: { value: this.pieces.texture },
      lettering: { value: createLettering(canvas) },
      shadowLift: { value: SHADOW_LIFT[island] },
      isSimple: { value: isSimple },
    };
    const shading = (settings: Partial<Shading>): Shading => ({
      vertexShader: vertexShader(layout),
      fragmentShader: FRAGMENT_SHADER,
      uniforms: { ...UniformsUtils.clone(UniformsLib.lights), ...uniforms },
      lights: true,
      ...settings,
    });

    this.soft = new Call(stock, shading(BLENDED), SOFT_ORDER);
    this.root.add(this.soft);
    if (isSimple) return;
    this.apart = {
      shadows: new Call(stock, shading(MULTIPLIED), SHADOW_ORDER),
      solids: new Call(stock, shading({}), SHADOW_ORDER + 0.1),
    };
    this.root.add(this.apart.shadows, this.apart.solids);
  }

  /** Call once the toys are posed, since some props start from their bones. */
  update(frame: SceneFrame, toys: ReadonlyMap<string, Toy>): void {
    const { pieces, layout } = this;
    const canvas = { pieces, frame, layout };
    pieces.clear();
    for (const toy of toys.values()) traces(canvas, toy);
    for (const cue of frame.cues) {
      if (cue.kind === "strain") this.workshop.draw(canvas, cue);
      if (cue.kind !== "effect") continue;
      const age = frame.time - cue.start;
      const left = (cue.end ?? Infinity) - frame.time;
      EFFECTS[cue.name]?.({ pieces, frame, layout, cue, age, left, toy: toys.get(cue.actor) });
    }
    this.list(frame.camera.position);
    for (const call of this.root.children as Call[]) call.follow(frame);
  }

  private list(lens: Vector3): void {
    const { pieces, apart } = this;
    const { shadows, solids, soft, mist } = pieces;
    if (apart) {
      apart.shadows.list(shadows);
      apart.solids.list(solids);
      this.soft.list(pieces.sort(soft, lens).concat(mist));
    } else {
      this.soft.list(shadows.concat(pieces.sort(solids.concat(soft), lens), mist));
    }
  }
}
