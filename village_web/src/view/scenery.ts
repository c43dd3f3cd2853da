/** Everything in the picture but the actors, put together. A new layer is registered here. */
import { Box3, Scene } from "three";
import { Props } from "../props";
import type { Quality } from "../quality";
import type { Island } from "../scene";
import type { Layer, SceneFacts, SceneFrame } from "../scene/frame";
import { Life } from "../scene/life";
import { Railway } from "../scene/railway";
import { Backdrop } from "../scene/sky/backdrop";
import { Lights } from "../scene/sky/lights";
import { Weather } from "../scene/weather";
import { Wires } from "../scene/wires";
import type { Layout } from "../wire.gen";

function plinthOf(island: Island): { radius: number; foot: number } {
  const bounds = new Box3();
  for (const solid of island.solids) bounds.expandByObject(solid);
  return { radius: bounds.max.x, foot: bounds.min.y };
}

export class Scenery {
  readonly scene = new Scene();
  readonly lights: Lights;
  /** Updated apart from the layers, once the toys are posed. */
  readonly props: Props;
  readonly railway: Railway;
  private layers: Layer[];

  constructor(
    private island: Island,
    layout: Layout,
    quality: Quality,
  ) {
    this.lights = new Lights(quality, layout.radius);
    this.layers = [island, new Backdrop(this.lights.palette, plinthOf(island))];
    this.railway = new Railway(layout);
    this.layers.push(new Wires(layout), this.railway);
    if (quality !== "simple") this.layers.push(new Life(layout), new Weather(layout));
    this.props = new Props(layout, quality);
    this.scene.matrixAutoUpdate = false; // Or everything in it is placed afresh in every frame.
    this.scene.add(this.lights.root, this.props.root, ...this.layers.map((layer) => layer.root));
  }

  show(facts: SceneFacts): void {
    for (const layer of this.layers) layer.show?.(facts);
  }

  /** Returns whether the shadow map needs redrawing. */
  update(frame: SceneFrame): boolean {
    const lightMoved = this.lights.update(frame.sky);
    for (const layer of this.layers) layer.update(frame);
    return this.island.shadowsChanged() || lightMoved;
  }
}
