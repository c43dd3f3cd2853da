/** Wires overhead and cables underground, with pulses of real traffic. One draw call. */
import { BufferGeometry, DoubleSide, Vector3 } from "three";
import type { Building, Layout, Site } from "../../wire.gen";
import type { Layer, SceneFacts, SceneFrame } from "../frame";
import { ShadedMesh } from "../life/shading";
import { cableOf, hubShift } from "./cables";
import { buildWires, type Line, waysTexture } from "./geometry";
import { shareOfBeats } from "./pulses";
import { type Hook, hallOf, routeWires, wayToHall } from "./routes";
import { fragmentShader, vertexShader } from "./shader";

export class Wires implements Layer {
  readonly root: ShadedMesh;
  private hall: Site;
  private poles: Hook[];
  private lines: Line[];
  private shares: Float32Array;
  private exploded = { value: 0 };
  private hubShift = { value: new Vector3() };
  private builtFor: string | null = null;
  private firstOverhead = 0;

  constructor(private layout: Layout) {
    const { poles, buildings } = routeWires(layout);
    const sites = [...layout.sites, ...layout.plots];
    this.shares = new Float32Array(Math.ceil(sites.length / 4) * 4);
    this.hall = hallOf(layout);
    this.poles = poles;
    this.lines = sites.map((site, index) => {
      const hook = buildings.get(site.id) as Hook;
      return {
        index,
        site,
        hook,
        overhead: wayToHall(hook),
        buried: cableOf(layout, site, index),
      };
    });
    this.root = new ShadedMesh(new BufferGeometry(), {
      vertexShader,
      fragmentShader,
      defines: { LINES: this.shares.length },
      uniforms: {
        ways: { value: waysTexture(this.lines) },
        shares: { value: this.shares },
        exploded: this.exploded,
        hubShift: this.hubShift,
      },
      transparent: true,
      side: DoubleSide,
    });
    this.root.renderOrder = 8;
    this.show({ buildings: [], storage: [] });
  }

  show({ buildings }: SceneFacts): void {
    const inUse = new Map<Line, Building>();
    for (const line of this.lines) {
      const view = buildings.find(({ id }) => id === line.site.id);
      this.shares[line.index] = shareOfBeats(view?.traffic ?? null);
      if (view) inUse.set(line, view.building);
    }
    const wanted = [...inUse].map(([line, family]) => `${line.index} ${family}`).join();
    if (wanted === this.builtFor) return;
    this.builtFor = wanted;
    const { geometry, firstOverhead } = buildWires(this.hall, this.poles, inUse);
    this.root.geometry.dispose();
    this.root.geometry = geometry;
    this.firstOverhead = firstOverhead;
  }

  update(frame: SceneFrame): void {
    this.root.follow(frame);
    this.exploded.value = frame.exploded;
    this.root.geometry.drawRange.start = frame.exploded > 0 ? 0 : this.firstOverhead;
    // The hub must hide the cables behind it, but a glow must cut no hole in the smoke behind it.
    this.root.material.depthWrite = frame.exploded > 0;
    if (frame.exploded === 0) return;
    hubShift(this.layout.radius, this.hall.at, frame.camera.position, this.hubShift.value);
  }
}
