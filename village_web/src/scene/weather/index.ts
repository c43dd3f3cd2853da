/** Mist on pond and meadows, and drizzle that rings the pond. One draw call. */
import { Color, DoubleSide, Vector3 } from "three";
import { Mesher, paint } from "../../figures/simple/mesher";
import type { Layout } from "../../wire.gen";
import type { Layer, SceneFrame } from "../frame";
import { addCard, mark } from "../life/cards";
import { ShadedMesh } from "../life/shading";
import { addMistSheet, mistCells } from "./mist";
import { fragmentShader, PART, vertexShader } from "./shader";

/** What is always drawn, and what `fine_weather` adds. Sheets are heights above the turf. */
const PLAIN = { sheets: [0.3], drops: 350, nearDrops: 200, ringsASquareMetre: 0.4 };
const FINE = { sheets: [0.14, 0.55], drops: 650, nearDrops: 500, ringsASquareMetre: 0.8 };

/** Each card has its own number, and the strength of drizzle at which it joins in. */
function addRain(mesher: Mesher, layout: Layout, amount: typeof PLAIN, first: number): void {
  let number = first;
  const add = (part: number, count: number, at = new Vector3(), radius = 0) => {
    for (let each = 0; each < count; each++) {
      mesher.tag.set([part, number++, (each + 0.5) / count, radius]);
      addCard(mesher, at, paint(0xffffff));
    }
  };
  for (const { at, radius } of layout.ponds) {
    const count = Math.round(Math.PI * radius * radius * amount.ringsASquareMetre);
    add(PART.ring, count, new Vector3(at[0], layout.water_level, at[1]), radius);
  }
  add(PART.drop, amount.drops);
  add(PART.nearDrop, amount.nearDrops);
}

export class Weather implements Layer {
  readonly root: ShadedMesh;
  /** Fine mist, plain mist, plain rain, fine rain: in this order, any weather is one draw range. */
  private marks: { plainMist: number; plainRain: number; fineRain: number; end: number };
  private uniforms = {
    mist: { value: 0 },
    drizzle: { value: 0 },
    falling: { value: 1 },
    horizon: { value: new Color() },
  };

  constructor(layout: Layout) {
    const mesher = new Mesher();
    const cells = mistCells(layout);
    for (const lift of FINE.sheets) addMistSheet(mesher, PART.mist, cells, lift);
    const plainMist = mark(mesher);
    for (const lift of PLAIN.sheets) addMistSheet(mesher, PART.mist, cells, lift);
    const plainRain = mark(mesher);
    addRain(mesher, layout, PLAIN, plainRain);
    const fineRain = mark(mesher);
    addRain(mesher, layout, FINE, fineRain);
    this.marks = { plainMist, plainRain, fineRain, end: mark(mesher) };
    this.root = new ShadedMesh(mesher.finish("tag"), {
      vertexShader,
      fragmentShader,
      uniforms: { ...this.uniforms, radius: { value: layout.radius } },
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
    });
    this.root.renderOrder = 6;
  }

  update(frame: SceneFrame): void {
    const { uniforms, marks } = this;
    const { mist, drizzle } = frame.sky;
    const isFine = frame.effects.has("fine_weather");
    this.root.isEmpty = mist === 0 && drizzle === 0;
    this.root.follow(frame);
    // One sheet has to do the work of three.
    uniforms.mist.value = isFine ? mist : mist * 2.2;
    uniforms.drizzle.value = drizzle;
    uniforms.falling.value = Number(!frame.reducedMotion);
    uniforms.horizon.value = frame.light.horizon;

    let start = marks.plainRain;
    let end = start + 3; // One empty triangle, since a call with none is not made.
    if (mist > 0) start = isFine ? 0 : marks.plainMist;
    if (drizzle > 0) end = isFine ? marks.end : marks.fineRain;
    this.root.geometry.setDrawRange(start, end - start);
  }
}
