/** Draws the player's cues and facts, a frame at a time. */
import { effect } from "@preact/signals";
import { MathUtils, type Object3D, Vector2 } from "three";
import layoutFile from "../../../assets/layout.json";
import { type Feed, localSeconds } from "../feeds/feed";
import type { Player } from "../player/player";
import { createSky, readSky } from "../player/sky";
import type { Quality } from "../quality";
import { type Island, loadIsland } from "../scene";
import type { SceneFacts, SceneFrame } from "../scene/frame";
import { exploded, selection } from "../selection";
import { stalking } from "../stalker/mode";
import { Operator } from "../stalker/operator";
import type { Layout } from "../wire.gen";
import { plateTag, tagsFor } from "./captions";
import { Focus } from "./focus";
import { Orbit } from "./orbit";
import { type Pace, Pacer } from "./pacer";
import { Pointer } from "./pointer";
import { Projector } from "./projector";
import { Scenery } from "./scenery";
import { pick } from "./sight";
import { rectAround, signRects } from "./signRects";
import { steerByKeys } from "./steering";
import { Tags } from "./tags";
import { Troupe } from "./troupe";

const LAYOUT = layoutFile as unknown as Layout; // JSON imports do not know tuples.
const LONGEST_DELTA = 0.25;
/** Once a script holds the clock, a frame is drawn only after it has paused this long. */
const SETTLE_MS = 200;
const EXPLODE_SECONDS = 1.1;
/** A walker this many pixels tall is worth every frame. */
const LARGE_WALKER = 70;

export class Theatre {
  readonly projector: Projector;
  readonly troupe: Troupe;
  readonly orbit: Orbit;
  readonly focus: Focus;
  readonly operator: Operator;
  readonly frame: SceneFrame;
  /** Whether the last frame had everything in it. */
  isComplete = false;
  shown: SceneFacts = { buildings: [], storage: [] };
  /** Milliseconds of script in the last frame, three.js's included. */
  scriptMs = 0;
  /** Set only while sound is on. */
  onFrame?: (frame: SceneFrame) => void;
  readonly scenery: Scenery;
  private pointer: Pointer;
  private pacer: Pacer;
  private tags = new Tags();
  private screen = new Vector2(1, 1);
  private stillness = matchMedia("(prefers-reduced-motion: reduce)");
  private detail: "wanted" | "loading" | "loaded" = "wanted";
  private lowered = 0;
  private drawnAt = localSeconds();
  private isHeld = false;
  private settling = 0;

  /** Resolves once the first picture can be drawn without a stall. */
  static async open(element: HTMLElement, player: Player, feed: Feed, quality: Quality) {
    const projector = new Projector(quality);
    let theatre: Theatre | undefined;
    const island = await loadIsland(LAYOUT, quality, () => theatre?.redraw());
    theatre = new Theatre(element, player, feed, projector, island, quality);
    await theatre.prepare(theatre.scenery.scene);
    theatre.pacer.start();
    return theatre;
  }

  private constructor(
    private element: HTMLElement,
    private player: Player,
    private feed: Feed,
    projector: Projector,
    readonly island: Island,
    quality: Quality,
  ) {
    const { canvas } = projector;
    Object.assign(canvas, { role: "img", ariaLabel: "The island. The register has it in words." });
    element.append(canvas, this.tags.layer);
    this.projector = projector;
    this.scenery = new Scenery(island, LAYOUT, quality);
    this.troupe = new Troupe(
      quality,
      (figure) => this.prepare(figure),
      () => this.redraw(),
    );
    this.orbit = new Orbit(canvas, LAYOUT.radius, () => !this.stillness.matches && !this.isHeld);
    this.focus = new Focus(this.orbit, island, LAYOUT, this.troupe.members);
    this.operator = new Operator(
      player.reel,
      this.orbit,
      canvas,
      () => this.stillness.matches,
      () => !this.isHeld && this.projector.frames > 0,
    );
    this.troupe.glanceOf = (member) => this.operator.glanceOf(member);
    this.scenery.scene.add(this.troupe.root);
    this.frame = {
      ...{ time: 0, wall: 0, seed: 0, hour: 0, exploded: 0, screenHeight: 1, reducedMotion: false },
      delta: 0,
      cues: [],
      sky: createSky(),
      light: this.scenery.lights.light,
      camera: this.orbit.camera,
      effects: projector.effects,
    };
    this.pointer = new Pointer(canvas, (point) =>
      pick(point, this.screen, this.orbit.camera, island, this.troupe.members.values()),
    );
    this.pacer = new Pacer(
      () => this.pace(),
      () => this.draw(),
      (interval, now) => {
        if (this.isComplete) projector.measure(interval, now); // Loading is slow on any device.
      },
    );

    this.resize();
    new ResizeObserver(() => this.resize()).observe(element);
    canvas.addEventListener("webglcontextrestored", () => {
      void this.prepare(this.scenery.scene); // What is hidden just now needs its shaders back too.
      this.redraw();
    });
    this.orbit.onControl(() => this.redraw());
    steerByKeys(this.orbit);
    effect(() => {
      this.shown = this.facts();
      this.scenery.show(this.shown);
      if (!this.isComplete) this.redraw();
    });
    effect(() => {
      this.focus.select(selection.value);
      this.redraw();
    });
    stalking.subscribe(() => this.redraw());
    effect(() => {
      this.orbit.setExploded(exploded.value);
      this.redraw();
    });
  }

  /** Stops drawing frame after frame, for a script that steps the clock itself. */
  hold(): void {
    this.isHeld = true;
    this.pacer.stop();
    if (!this.isComplete) this.redraw(); // The pacer may have owed the last frame of loading.
  }

  /** Moves everyone and the camera to the feed's time, without drawing. */
  advance(delta: number): number {
    const time = this.feed.time();
    const step = this.stillness.matches ? 1 : delta / EXPLODE_SECONDS;
    this.lowered = MathUtils.clamp(this.lowered + (exploded.peek() ? step : -step), 0, 1);
    this.operator.update(time);
    if (this.operator.shot.peek()) this.orbit.update(0); // Those who face the lens need it now.
    this.frame.cues = this.operator.withNoticing(this.player.cues.playingAt(time), time);
    this.troupe.place(
      this.player.cues.partsAt(time, this.frame.cues),
      time,
      this.orbit.camera.position,
    );
    this.focus.update(delta, this.screen.x);
    if (!this.operator.shot.peek()) this.orbit.update(delta);
    return time;
  }

  redraw(): void {
    clearTimeout(this.settling);
    if (this.isHeld) this.settling = window.setTimeout(() => this.draw(), SETTLE_MS);
  }

  draw(): void {
    clearTimeout(this.settling);
    const began = localSeconds();
    const elapsed = began - this.drawnAt;
    this.drawnAt = began;
    const delta = this.isHeld ? 0 : Math.min(elapsed, LONGEST_DELTA);
    const frame = this.frameAt(this.advance(this.isHeld ? 10 : elapsed));
    frame.delta = delta;
    if (this.scenery.update(frame)) this.projector.redrawShadows();
    this.troupe.subject = this.operator.shot.peek()?.subject ?? this.focus.subject;
    this.troupe.blurredBeyond = this.orbit.distance + (this.operator.depth ?? Infinity);
    this.troupe.perform(frame, (x, z) => this.island.lampLightAt(x, z));
    this.scenery.props.update(frame, this.troupe.members);
    this.showTags(delta);
    this.onFrame?.(frame);
    const { bloom } = this.scenery.lights.palette;
    const isDrawn = this.projector.render(
      this.scenery.scene,
      frame.camera,
      { distance: this.orbit.distance, depth: this.operator.depth },
      bloom,
    );
    this.scriptMs = (localSeconds() - began) * 1000;
    if (!isDrawn) {
      this.pacer.hurry();
      this.redraw();
      return;
    }
    this.operator.afterDrawing();
    this.loadTheRest();
    const hasFacts = this.player.facts.peek() !== null;
    const { loading, isSharpening } = this.troupe;
    this.isComplete = hasFacts && loading === 0 && !isSharpening && this.detail === "loaded";
    if (isSharpening) this.redraw();
  }

  private frameAt(time: number): SceneFrame {
    const { frame, player } = this;
    readSky(player.cues.skyAt(time), time, frame.sky);
    frame.time = time;
    frame.wall = player.wallAt(time);
    frame.hour = player.hourAt(time);
    frame.seed = player.seed;
    frame.exploded = MathUtils.smootherstep(this.lowered, 0, 1);
    frame.screenHeight = this.screen.y;
    frame.reducedMotion = this.stillness.matches;
    frame.effects = this.projector.effects;
    return frame;
  }

  private showTags(delta: number): void {
    const { hovered } = this.pointer;
    const subjects = {
      members: this.troupe.members,
      island: this.island,
      cast: this.player.cast,
      wake: (resident: string) => this.wake(resident),
      shot: this.operator.shot.peek(),
      isInFlight: this.operator.isMoving,
    };
    const tags = tagsFor(this.frame, subjects, this.screen.x * this.screen.y);
    if (hovered) {
      tags.push(plateTag(this.island, hovered, this.player.facts.peek()?.buildings.get(hovered)));
    }
    const { camera } = this.orbit;
    const signs = () => [
      ...signRects(this.shown.buildings, LAYOUT, this.island, camera, this.screen),
      ...rectAround(this.scenery.railway.noticeCorners, camera, this.screen),
    ];
    this.tags.show(tags, signs, camera, this.screen, delta);
  }

  /** Where nobody can be woken, as in the past, the sleeper's card has it mutter instead. */
  private wake(resident: string): void {
    void this.feed.wake(resident).then((isHeard) => {
      if (!isHeard) selection.value = { kind: "actor", id: resident };
    });
  }

  /** Felt and near detail wait for the first picture, so that they do not hold it up. */
  private loadTheRest(): void {
    this.troupe.dress();
    if (this.detail !== "wanted") return;
    this.detail = "loading";
    performance.mark("first picture");
    void this.island
      .loadDetail((object) => this.prepare(object))
      .catch((error) => console.warn("The island's detail could not be loaded.", error))
      .then(() => {
        this.detail = "loaded";
        this.redraw();
      });
  }

  private prepare(object: Object3D): Promise<void> {
    return this.projector.prepare(object, this.orbit.camera, this.scenery.scene);
  }

  private pace(): Pace {
    if (this.operator.shot.peek()) return "lively";
    if (this.orbit.isBusy || this.lowered !== Number(exploded.peek())) return "lively";
    const walkers = [...this.troupe.members.values()].filter(({ pose }) => pose.speed > 0);
    if (walkers.some(({ pixels }) => pixels > LARGE_WALKER)) return "lively";
    return walkers.length > 0 || !this.orbit.isOverview ? "walking" : "calm";
  }

  /** Out of touch with the server, every building is in fog: none may pass for fine. */
  private facts(): SceneFacts {
    const tables = this.player.facts.value;
    const buildings = [...(tables?.buildings.values() ?? [])];
    const link = this.feed.link.value;
    if (link === "offline" || link === "signed_out") {
      return {
        buildings: buildings.map((view) => ({ ...view, state: "unknown", traffic: null })),
        storage: [],
      };
    }
    return { buildings, storage: [...(tables?.storage.values() ?? [])] };
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height || (width === this.screen.x && height === this.screen.y)) return;
    this.screen.set(width, height);
    this.projector.resize(width, height);
    this.orbit.resize(width, height);
    this.redraw();
  }
}
