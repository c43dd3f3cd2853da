/** The viewer's own camera: orbit, pinch and pan, and flights to what a card is about. */
import CameraControls from "camera-controls";
import {
  Box3,
  MathUtils,
  Matrix4,
  PerspectiveCamera,
  Quaternion,
  Raycaster,
  Sphere,
  Spherical,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import { EXPLODED_DROP } from "../scene/frame";

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

const LENS = 24;
/** Close to, a wider lens can stand nearer, with less in the way. */
const CLOSE_LENS = 42;
const CLOSE_SPAN = 16;
/** A wheel's notch is a small step, while the island should keep up with two spreading fingers. */
const ZOOM_SPEEDS = { wheel: 0.6, pointerdown: 2.4 };
/** One press of a key: an angle, and shares of the distance to what the lens looks at. */
const STEPS = { turn: MathUtils.degToRad(10), pan: 0.04, zoom: 0.18 };
const OVERVIEW_TILT = MathUtils.degToRad(63);
const EXPLODED_TILT = MathUtils.degToRad(78);
const OVERVIEW_CENTRE = new Vector3(0, 1.1, 2.6);

export interface Flight {
  target: Vector3;
  /** How many metres should fit across the narrower side of the screen. */
  span: number;
  azimuth: number;
  tilt: number;
}

const lensFor = (span: number) => (span < CLOSE_SPAN ? CLOSE_LENS : LENS);

export class Orbit {
  readonly camera = new PerspectiveCamera(LENS, 1, 0.7, 1200);
  /** Whether the camera is where it began, and so should be refitted when the window changes. */
  isOverview = true;
  isMoving = false;
  private controls: CameraControls;
  private isExploded = false;
  private lens = LENS;
  private touchedAt = -Infinity;

  constructor(
    element: HTMLElement,
    private radius: number,
    private animates: () => boolean,
  ) {
    this.controls = new CameraControls(this.camera, element);
    Object.assign(this.controls, {
      minDistance: 3.5,
      minPolarAngle: MathUtils.degToRad(12),
      maxPolarAngle: MathUtils.degToRad(86),
      smoothTime: 0.35,
      dollyToCursor: true,
    });
    for (const [event, speed] of Object.entries(ZOOM_SPEEDS)) {
      const setSpeed = () => Object.assign(this.controls, { dollySpeed: speed });
      element.addEventListener(event, setSpeed, { capture: true, passive: true });
    }
    const reach = radius * 0.95;
    this.controls.setBoundary(
      new Box3(new Vector3(-reach, -EXPLODED_DROP, -reach), new Vector3(reach, 12, reach)),
    );
    this.controls.addEventListener("control", () => {
      this.isOverview = false;
      this.touchedAt = performance.now();
    });
  }

  /** Metres from the lens to what it looks at. */
  get distance(): number {
    return this.controls.distance;
  }

  /** Whether it is moving, or has just been asked to. */
  get isBusy(): boolean {
    return this.isMoving || performance.now() - this.touchedAt < 500;
  }

  /** The cables are under the turf, so they are looked at from lower down. */
  setExploded(isExploded: boolean): void {
    if (isExploded === this.isExploded) return;
    this.isExploded = isExploded;
    this.overview();
  }

  look(eye: [number, number, number], target: [number, number, number], fov: number): void {
    this.isOverview = false;
    this.camera.fov = this.lens = fov;
    this.camera.updateProjectionMatrix();
    void this.controls.setLookAt(...eye, ...target, false);
  }

  /** Calls back whenever the viewer moves the camera. */
  onControl(listener: () => void): void {
    this.controls.addEventListener("control", listener);
  }

  resize(width: number, height: number): void {
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.controls.maxDistance = this.distanceFor(this.radius * 3);
    if (this.isOverview) this.overview(false);
  }

  overview(animate = this.animates()): void {
    // Seen from above at a slant, the island is wider than it is tall. A phone crops its plinth.
    const isPortrait = this.camera.aspect < 1;
    const across = this.radius * (isPortrait ? 2.06 : 2.3);
    const tall = this.radius * (this.isExploded ? 1.85 : 1.73);
    const span = Math.max(tall, across / Math.max(1, this.camera.aspect));
    const above = isPortrait ? OVERVIEW_TILT * 0.8 : OVERVIEW_TILT;
    const tilt = this.isExploded ? EXPLODED_TILT : above;
    const target = OVERVIEW_CENTRE.clone().setY(
      this.isExploded ? -EXPLODED_DROP * 0.36 : OVERVIEW_CENTRE.y,
    );
    this.fly({ target, span, azimuth: 0, tilt }, animate);
    this.isOverview = true;
  }

  fly({ target, span, azimuth, tilt }: Flight, animate = this.animates()): void {
    const turn = azimuth - this.controls.azimuthAngle;
    const nearest = this.controls.azimuthAngle + Math.atan2(Math.sin(turn), Math.cos(turn));
    this.isOverview = false;
    this.lens = lensFor(span);
    if (!animate) this.camera.fov = this.lens;
    this.camera.updateProjectionMatrix();
    this.touchedAt = performance.now();
    void this.controls.moveTo(target.x, target.y, target.z, animate);
    void this.controls.rotateTo(nearest, tilt, animate);
    void this.controls.dollyTo(this.distanceFor(span), animate);
  }

  turn(right: number, up: number): void {
    void this.controls.rotate(right * STEPS.turn, (-up * STEPS.turn) / 2, this.animates());
    this.controls.dispatchEvent({ type: "control" });
  }

  pan(right: number, ahead: number): void {
    const step = this.distance * STEPS.pan;
    void this.controls.truck(right * step, 0, this.animates());
    void this.controls.forward(ahead * step, this.animates());
    this.controls.dispatchEvent({ type: "control" });
  }

  zoom(nearer: number): void {
    void this.controls.dolly(nearer * this.distance * STEPS.zoom, this.animates());
    this.controls.dispatchEvent({ type: "control" });
  }

  follow(target: Vector3): void {
    void this.controls.moveTo(target.x, target.y, target.z, true);
  }

  /** Where a flight would leave the lens. */
  standpoint({ target, span, azimuth, tilt }: Flight): Vector3 {
    return new Vector3().setFromSphericalCoords(this.distanceFor(span), tilt, azimuth).add(target);
  }

  /** Slides the picture by shares of the screen, to keep the subject clear of a card. */
  slide(right: number, up: number): void {
    const { view, aspect } = this.camera;
    if (view?.offsetX === -right * aspect && view.offsetY === up && view.fullWidth === aspect)
      return;
    this.camera.setViewOffset(aspect, 1, -right * aspect, up, aspect, 1);
  }

  update(delta: number): void {
    this.isMoving = this.controls.update(delta);
    if (Math.abs(this.camera.fov - this.lens) > 0.01) {
      this.camera.fov = MathUtils.damp(this.camera.fov, this.lens, 4, delta);
      this.camera.updateProjectionMatrix();
    }
    this.camera.updateMatrixWorld();
  }

  private distanceFor(span: number): number {
    const half = Math.tan(MathUtils.degToRad(lensFor(span) / 2)) * Math.min(1, this.camera.aspect);
    return span / 2 / half;
  }
}
