/** Draws the player's cues and facts, a frame at a time. */
import { effect } from "@preact/signals";
import { Scene, Vector2, WebGLRenderer } from "three";
import layoutFile from "../../../assets/layout.json";
import { type Feed, localSeconds } from "../feeds/feed";
import type { Player } from "../player/player";
import type { Quality } from "../quality";
import { createIsland, type Island } from "../scene";
import { type Selection, selection } from "../selection";
import type { BuildingView, Layout } from "../wire.gen";
import { actorTags, plateTag } from "./captions";
import { Focus } from "./focus";
import { Orbit } from "./orbit";
import { pick } from "./sight";
import { Tags } from "./tags";
import { Troupe } from "./troupe";

const PIXEL_RATIOS: Record<Quality, number> = { simple: 1.5, low: 1.5, medium: 2, high: 2 };
/** A pointer that moves further than this, in pixels, is dragging and not tapping. */
const TAP_SLOP = 7;
const LONGEST_DELTA = 0.25;
/** Once a script holds the clock, a frame is drawn only after it has paused this long. */
const SETTLE_MS = 200;

export class Theatre {
  readonly renderer: WebGLRenderer;
  readonly island: Island;
  readonly troupe: Troupe;
  readonly orbit: Orbit;
  readonly focus: Focus;
  /** Whether the last frame had everything in it. */
  isComplete = false;
  shown: BuildingView[] = [];
  /** Set by the tuning panel. */
  hourOverride: number | null = null;
  private scene = new Scene();
  private tags = new Tags();
  private screen = new Vector2(1, 1);
  private stillness = matchMedia("(prefers-reduced-motion: reduce)");
  private hovered: string | null = null;
  private drawnAt = localSeconds();
  private isHeld = false;
  private settling = 0;

  constructor(
    private element: HTMLElement,
    private player: Player,
    private feed: Feed,
    quality: Quality,
  ) {
    const layout = layoutFile as unknown as Layout; // JSON imports do not know tuples.
    this.renderer = new WebGLRenderer({ antialias: quality !== "simple" });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, PIXEL_RATIOS[quality]));
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false });
    const canvas = this.renderer.domElement;
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", "The island");
    canvas.addEventListener("webglcontextrestored", () => {
      this.renderer.shadowMap.needsUpdate = true;
    });
    element.append(canvas, this.tags.layer);

    this.island = createIsland(layout, quality);
    this.troupe = new Troupe(quality, () => this.redraw());
    this.orbit = new Orbit(canvas, layout.radius, () => !this.stillness.matches && !this.isHeld);
    this.focus = new Focus(this.orbit, this.island, layout, this.troupe.members);
    this.scene.add(this.island.root, this.troupe.root);

    this.resize();
    new ResizeObserver(() => this.resize()).observe(element);
    this.listenForTaps(canvas);
    this.orbit.onControl(() => this.redraw());
    effect(() => {
      this.shown = this.buildings();
      this.island.setBuildings(this.shown);
    });
    effect(() => {
      this.focus.select(selection.value);
      this.redraw();
    });
    this.renderer.setAnimationLoop(() => this.draw());
  }

  /** Stops drawing frame after frame, for a script that steps the clock itself. */
  hold(): void {
    this.isHeld = true;
    this.renderer.setAnimationLoop(null);
  }

  /** Moves everyone and the camera to the feed's time, without drawing. */
  advance(delta: number): number {
    const time = this.feed.time();
    this.troupe.place(this.player.cues.partsAt(time), time);
    this.focus.update(delta, this.screen.x);
    this.orbit.update(delta);
    return time;
  }

  redraw(): void {
    clearTimeout(this.settling);
    if (this.isHeld) this.settling = window.setTimeout(() => this.draw(), SETTLE_MS);
  }

  draw(): void {
    clearTimeout(this.settling);
    const elapsed = localSeconds() - this.drawnAt;
    this.drawnAt += elapsed;
    const delta = this.isHeld ? 0 : Math.min(elapsed, LONGEST_DELTA);
    const time = this.advance(this.isHeld ? 10 : elapsed);
    const { camera } = this.orbit;
    const hour = this.hourOverride ?? this.player.hourAt(time);
    this.troupe.perform(time, delta, camera, this.screen.y);
    this.island.update({ time, hour, camera, reducedMotion: this.stillness.matches });
    if (this.island.shadowsChanged()) this.renderer.shadowMap.needsUpdate = true;
    this.renderer.render(this.scene, camera);

    const facts = this.player.facts.peek();
    const tags = actorTags(this.troupe.members.values(), this.player.cast);
    if (this.hovered)
      tags.push(plateTag(this.island, this.hovered, facts?.buildings.get(this.hovered)));
    this.tags.show(tags, camera, this.screen.x, this.screen.y, delta);
    this.troupe.dress();
    this.isComplete = facts !== null && this.troupe.loading === 0;
  }

  /** Out of touch with the server, every building is in fog: none may pass for fine. */
  private buildings(): BuildingView[] {
    const views = [...(this.player.facts.value?.buildings.values() ?? [])];
    const link = this.feed.link.value;
    const isLost = link === "offline" || link === "signed_out";
    return isLost ? views.map((view) => ({ ...view, state: "unknown" })) : views;
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width || !height || (width === this.screen.x && height === this.screen.y)) return;
    this.screen.set(width, height);
    this.renderer.setSize(width, height, false);
    this.orbit.resize(width, height);
    this.redraw();
  }

  private listenForTaps(canvas: HTMLCanvasElement): void {
    let pressed: Vector2 | null = null;
    const pointOf = (event: PointerEvent) => new Vector2(event.offsetX, event.offsetY);
    const under = (event: PointerEvent): Selection | null =>
      pick(
        pointOf(event),
        this.screen,
        this.orbit.camera,
        this.island,
        this.troupe.members.values(),
      );

    canvas.addEventListener("pointerdown", (event) => {
      // A second finger makes it a pinch.
      pressed = event.isPrimary && event.button === 0 ? pointOf(event) : null;
    });
    canvas.addEventListener("pointermove", (event) => {
      if (pressed && pressed.distanceTo(pointOf(event)) > TAP_SLOP) pressed = null;
      const target = event.pointerType === "mouse" && event.buttons === 0 ? under(event) : null;
      this.hovered = target?.kind === "site" ? target.id : null;
      canvas.classList.toggle("pointing", target !== null);
    });
    canvas.addEventListener("pointerleave", () => {
      this.hovered = null;
    });
    canvas.addEventListener("pointerup", (event) => {
      if (pressed) selection.value = under(event);
      pressed = null;
    });
  }
}
