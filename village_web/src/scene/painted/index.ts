/** The painted island: the models of `assets/island`, drawn in two calls. */
import {
  type BufferGeometry,
  Group,
  Mesh,
  type Object3D,
  type Raycaster,
  Sphere,
  type Vector3,
} from "three";
import type { Quality } from "../../quality";
import type { Layout } from "../../wire.gen";
import type { SceneFacts, SceneFrame } from "../frame";
import type { Island } from "../index";
import { anchorOf, type Lot, pickLot } from "../picking";
import { States } from "../states";
import { APPEARANCES } from "../states/appearance";
import { Batch } from "./batch";
import { Detail } from "./detail";
import { Dissolve, MOST_FADING } from "./dissolve";
import { fetchShapes, type Shapes, type Version } from "./files";
import { floorsFor, windowsFor } from "./hotel";
import { LIGHT_STEPS, LightMap } from "./lightMap";
import { lotsOf, solidsOf } from "./lots";
import { MODELS } from "./manifest";
import { createShadowMaterial, FadingMaterial, ToyMaterial } from "./material";
import { Motions } from "./motions";
import { isPresent, listPieces, type Piece } from "./pieces";

/** Triangles in the picture. Smoke and signs add up to a thousand more. */
const BUDGETS: Record<Quality, number> = {
  simple: 0,
  low: 200_000,
  medium: 248_000,
  high: 600_000,
};
/** Milliseconds of unpacking between frames. */
const SLICE = 4;

/** After the backdrop, which a fading roof must blend with, and before the toys' shadows. */
const FADING_ORDER = 1.2;

/** All of one version, and the two calls that draw from it. */
interface Drawn {
  batch: Batch;
  solid: Mesh;
  fading: Mesh;
}

type Load = (version: Version) => Promise<Shapes>;

export async function loadPaintedIsland(
  layout: Layout,
  quality: Quality,
  onChange: () => void,
  load: Load = fetchShapes,
): Promise<Island> {
  return new PaintedIsland(layout, BUDGETS[quality], await load("far"), load, onChange);
}

class PaintedIsland implements Island {
  readonly root = new Group();
  readonly solids: Object3D[] = [];
  private pieces: Piece[];
  private present: Piece[] = [];
  private underground: Piece[];
  private lots: Lot[] = [];
  /** By lot number. The first stands for scenery, which the wind keeps moving. */
  private runs: boolean[] = [];
  private states: States;
  private motions: Motions;
  private material: ToyMaterial;
  private fadingMaterial: FadingMaterial;
  private dissolve = new Dissolve();
  private lightMap: LightMap;
  private detail: Detail;
  private far: Drawn;
  private near: Drawn | null = null;
  private caster: Mesh;
  private castCount = 0;
  private allSolids: Map<Piece, Mesh[]>;
  private hadDetail = false;
  private wasExploded = false;
  private shadowsStale = true;

  constructor(
    private layout: Layout,
    private budget: number,
    shapes: Shapes,
    private load: Load,
    private onChange: () => void,
  ) {
    const turf = shapes.get("turf");
    if (!turf) throw new Error("The island's file has no turf");
    this.pieces = listPieces(layout, MODELS);
    this.underground = this.pieces.filter(({ placement }) => placement.when === "exploded");
    this.states = new States(layout);
    this.motions = new Motions(this.pieces);
    this.material = new ToyMaterial(this.states, this.motions);
    this.fadingMaterial = new FadingMaterial(this.material);
    this.lightMap = new LightMap(turf);
    this.detail = new Detail(budget);

    const batch = new Batch(this.pieces, shapes, this.lightMap);
    for (const piece of this.pieces) batch.stamp(piece);
    const triangles = this.pieces.reduce((sum, piece) => sum + batch.trianglesOf(piece), 0);
    this.far = this.createCalls(batch, triangles);
    this.caster = this.createCaster(batch.createGeometry(triangles));
    this.allSolids = solidsOf(batch);
    this.root.add(this.far.solid, this.far.fading, this.caster, ...this.states.meshes);
    this.root.matrixAutoUpdate = false;
    this.show({ buildings: [], storage: [] });
  }

  show({ buildings }: SceneFacts): void {
    const views = new Map(buildings.map((view) => [view.id, view]));
    const rooms = views.get("hotel")?.rooms ?? [];
    const present = this.pieces.filter((piece) =>
      isPresent(piece, views.has(piece.placement.lot ?? ""), floorsFor(rooms)),
    );
    const isSame =
      present.length === this.present.length &&
      present.every((piece, index) => piece === this.present[index]);
    if (!isSame) this.rebuild(present);
    this.material.rooms.set(windowsFor(rooms));
    this.states.show(this.lots, views);
    const states = this.lots.map(({ site }) => views.get(site.id)?.state ?? "shuttered");
    this.runs = [true, ...states.map((state) => APPEARANCES[state].running)];
  }

  update(frame: SceneFrame): void {
    this.states.update(frame);
    this.motions.update(frame, this.runs);
    this.material.follow(frame.light);
    const isChanged = this.chooseVersions(frame);
    const isFurther = this.dissolve.advance(frame.delta);
    if (isChanged || isFurther) this.listVersions();
    // Whatever was held back during the fade may change now.
    if (isFurther && !this.dissolve.isUnderWay && frame.delta > 0) this.detail.forget();
    this.fadingMaterial.follow(this.dissolve);
  }

  async loadDetail(prepare: (object: Object3D) => Promise<void>): Promise<void> {
    const batch = new Batch(this.pieces, await this.load("near"), this.lightMap);
    let since = performance.now();
    for (const piece of this.pieces) {
      batch.stamp(piece);
      if (performance.now() - since < SLICE) continue;
      await new Promise((resume) => setTimeout(resume));
      since = performance.now();
    }
    const near = this.createCalls(batch, this.budget);
    near.solid.renderOrder = -1; // It hides much of what is distant.
    const calls = new Group().add(near.solid, near.fading);
    await prepare(calls);
    this.near = near;
    this.root.add(near.solid, near.fading);
    this.onChange();
  }

  lampLightAt(x: number, z: number): number {
    const { lightMap } = this;
    const house = this.runs[lightMap.lotAt(x, z)] ? lightMap.houseAt(x, z) : 0;
    const level = (lightMap.streetAt(x, z) ** 2 + house ** 2) / LIGHT_STEPS ** 2;
    return Math.min(1, level * 3);
  }

  pick(ray: Raycaster): { site: string; distance: number } | null {
    return pickLot(this.lots, ray);
  }

  anchor(site: string): Vector3 {
    return anchorOf(this.lots, site);
  }

  shadowsChanged(): boolean {
    const changed = this.shadowsStale;
    this.shadowsStale = false;
    return changed;
  }

  private rebuild(present: Piece[]): void {
    this.present = present;
    this.lots = lotsOf(this.layout, present);
    this.solids.splice(0, Infinity, ...present.flatMap((piece) => this.allSolids.get(piece) ?? []));
    const casting = new Set(present.filter(({ model }) => model.casts));
    const { geometry } = this.caster;
    this.far.batch.list(geometry, (piece) => casting.has(piece));
    this.castCount = geometry.drawRange.count;
    geometry.drawRange.count = 0;
    this.detail.forget();
    this.shadowsStale = true;
  }

  /** Returns whether what is drawn has changed. */
  private chooseVersions({ camera, screenHeight, effects, exploded }: SceneFrame): boolean {
    const { far, detail, dissolve } = this;
    const near = effects.has("near_detail") ? (this.near?.batch ?? null) : null;
    const [hasDetail, isExploded] = [near !== null, exploded > 0];
    if (hasDetail !== this.hadDetail || isExploded !== this.wasExploded) detail.forget();
    this.hadDetail = hasDetail;
    this.wasExploded = isExploded;
    if (!detail.isStale(camera, screenHeight)) return false;

    const pieces = isExploded ? [...this.present, ...this.underground] : this.present;
    const before = detail.versions;
    // A new shot opens on its right versions.
    const isCut = detail.hasCut(camera);
    const isHeld = dissolve.isUnderWay && !isCut;
    const isChanged = detail.choose(pieces, camera, screenHeight, far.batch, near, isHeld);
    if (isCut) dissolve.end();
    else if (isChanged && !isHeld)
      dissolve.begin(before, detail.versions, (piece) => this.sizeOf(piece));
    return isChanged || isCut;
  }

  /** Triangles in a piece's larger version. */
  private sizeOf(piece: Piece): number {
    return Math.max(this.far.batch.trianglesOf(piece), this.near?.batch.trianglesOf(piece) ?? 0);
  }

  private listVersions(): void {
    const { dissolve, detail } = this;
    for (const version of ["far", "near"] as const) {
      if (!this[version]) continue;
      const { batch, solid, fading } = this[version];
      batch.list(solid.geometry, (piece) => dissolve.solid(piece, detail.versions) === version);
      batch.list(
        fading.geometry,
        (piece) => dissolve.seeThrough(piece, detail.versions) === version,
      );
      fading.visible = fading.geometry.drawRange.count > 0;
    }
  }

  private createCalls(batch: Batch, mostTriangles: number): Drawn {
    // A fade begins with the old versions still solid, on top of those that stay.
    const solid = this.createMesh(batch.createGeometry(mostTriangles + MOST_FADING));
    const fading = this.createMesh(batch.createGeometry(MOST_FADING));
    Object.assign(fading, {
      material: this.fadingMaterial,
      renderOrder: FADING_ORDER,
      visible: false,
    });
    return { batch, solid, fading };
  }

  private createMesh(geometry: BufferGeometry): Mesh {
    // Sorting asks for this, and would otherwise measure every vertex.
    geometry.boundingSphere = new Sphere(undefined, this.layout.radius * 2);
    const settings = { receiveShadow: true, frustumCulled: false, matrixAutoUpdate: false };
    return Object.assign(new Mesh(geometry, this.material), settings);
  }

  /** Shadows come from the distant version of everything, whatever the camera sees. */
  private createCaster(geometry: BufferGeometry): Mesh {
    const caster = this.createMesh(geometry);
    caster.castShadow = true;
    caster.customDepthMaterial = createShadowMaterial();
    caster.onBeforeShadow = () => geometry.setDrawRange(0, this.castCount);
    caster.onAfterShadow = () => geometry.setDrawRange(0, 0);
    return caster;
  }
}
