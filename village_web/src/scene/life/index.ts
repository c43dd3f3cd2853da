/** Clouds, birds, butterflies, moths, leaves and fish, from the seed and the wall clock alone. */
import { DoubleSide } from "three";
import type { BuildingState, Layout } from "../../wire.gen";
import type { Layer, SceneFacts, SceneFrame } from "../frame";
import { type Population, populate } from "./population";
import { vertexShader } from "./shader";
import { ShadedMesh, TINTED } from "./shading";

/** Moths at a dark or fogged door would say that someone is at home. */
const LIT: BuildingState[] = ["fine", "starting", "unhealthy"];

export class Life implements Layer {
  readonly root: ShadedMesh;
  private ends: Population["ends"];
  private lots: string[];
  private litDoors: Float32Array;
  private drizzle = { value: 0 };

  constructor(layout: Layout) {
    const { geometry, ends } = populate(layout);
    this.ends = ends;
    this.lots = [...layout.sites, ...layout.plots].map(({ id }) => id);
    this.litDoors = new Float32Array(Math.ceil(this.lots.length / 4) * 4);
    this.root = new ShadedMesh(geometry, {
      vertexShader,
      fragmentShader: TINTED,
      defines: { DOORS: this.litDoors.length },
      uniforms: { litDoors: { value: this.litDoors }, drizzle: this.drizzle },
      transparent: true,
      side: DoubleSide,
    });
    this.root.renderOrder = 5;
  }

  show({ buildings }: SceneFacts): void {
    for (const [lot, id] of this.lots.entries()) {
      const view = buildings.find((building) => building.id === id);
      this.litDoors[lot] = Number(view !== undefined && LIT.includes(view.state));
    }
  }

  update(frame: SceneFrame): void {
    this.root.follow(frame);
    this.drizzle.value = frame.sky.drizzle;
    this.root.geometry.setDrawRange(0, this.endFor(frame));
  }

  private endFor({ effects, reducedMotion }: SceneFrame): number {
    if (reducedMotion || !effects.has("birds")) return this.ends.clouds;
    return effects.has("small_life") ? this.ends.smallLife : this.ends.birds;
  }
}
