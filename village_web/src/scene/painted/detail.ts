/**
 * Which pieces are drawn, and which of those in their near version.
 *
 * The choice is made for a cone somewhat wider than the picture, so it holds until the camera has
 * moved or turned by that margin.
 */
import { MathUtils, type PerspectiveCamera, Vector3 } from "three";
import type { Version } from "./files";
import type { Piece } from "./pieces";

const TURN_MARGIN = MathUtils.degToRad(7);
/** Metres, and a share of the distance to the island's middle. */
const STEP_MARGIN = 1;
const STEP_SHARE = 0.04;
/** Pixels to the metre below which bevels and petals cannot be seen. */
const WORTH_DETAIL = 11;
/** A piece that is already near is favoured by this much, so that none flickers between versions. */
const LOYALTY = 1.15;

/** Beyond this many margins in one go, the camera has cut to another shot. */
const CUT = 4;

export interface Sizes {
  trianglesOf(piece: Piece): number;
}

const forward = new Vector3();
const offset = new Vector3();

const stepFrom = (eye: Vector3) => STEP_MARGIN + STEP_SHARE * eye.length();

/** Radians from the lens's axis to the picture's furthest corner. */
function coneOf({ projectionMatrix: { elements } }: PerspectiveCamera): number {
  const [across, up] = [elements[0], elements[5]];
  const [right, high] = [Math.abs(elements[8]), Math.abs(elements[9])];
  return Math.atan(Math.hypot((1 + right) / across, (1 + high) / up));
}

export class Detail {
  /** A piece that is not here is not drawn. */
  versions: ReadonlyMap<Piece, Version> = new Map();
  private eye = new Vector3();
  private ahead = new Vector3();
  private cone = 0;
  private zoom = 0;
  private step = 0;

  constructor(private budget: number) {}

  /** Makes the next `isStale` true. */
  forget(): void {
    this.step = -1;
  }

  isStale(camera: PerspectiveCamera, screenHeight: number): boolean {
    const turned = camera.getWorldDirection(forward).angleTo(this.ahead);
    const zoom = screenHeight * camera.projectionMatrix.elements[5];
    return (
      camera.position.distanceTo(this.eye) > this.step ||
      turned + Math.max(0, coneOf(camera) - this.cone) > TURN_MARGIN ||
      Math.abs(zoom - this.zoom) > this.zoom * 0.1
    );
  }

  hasCut(camera: PerspectiveCamera): boolean {
    const turned = camera.getWorldDirection(forward).angleTo(this.ahead);
    const moved = camera.position.distanceTo(this.eye);
    return turned > CUT * TURN_MARGIN || moved > CUT * stepFrom(this.eye);
  }

  /** Returns whether the choice has changed. While `isHeld`, it keeps versions if it can. */
  choose(
    pieces: Piece[],
    camera: PerspectiveCamera,
    screenHeight: number,
    far: Sizes,
    near: Sizes | null,
    isHeld = false,
  ): boolean {
    this.eye.copy(camera.position);
    camera.getWorldDirection(this.ahead);
    this.cone = coneOf(camera);
    this.zoom = screenHeight * camera.projectionMatrix.elements[5];
    this.step = stepFrom(this.eye);

    const seen = pieces.filter((piece) => this.mayBeSeen(piece));
    const chosen = new Map<Piece, Version>(seen.map((piece) => [piece, "far"]));
    let spare = this.budget - seen.reduce((sum, piece) => sum + far.trianglesOf(piece), 0);
    const candidates = seen
      .filter((piece) => near?.trianglesOf(piece))
      .map((piece) => ({ piece, claim: this.claimOf(piece) }))
      .filter(({ piece, claim }) =>
        isHeld ? this.versions.get(piece) === "near" : claim > WORTH_DETAIL,
      )
      .sort((first, second) => second.claim - first.claim);
    for (const { piece } of candidates) {
      const extra = (near?.trianglesOf(piece) ?? 0) - far.trianglesOf(piece);
      if (extra > spare) continue;
      spare -= extra;
      chosen.set(piece, "near");
    }

    const { versions } = this;
    const isSame =
      chosen.size === versions.size &&
      seen.every((piece) => chosen.get(piece) === versions.get(piece));
    this.versions = chosen;
    return !isSame;
  }

  /** Radians from the lens's axis to the nearest edge of a piece. */
  private offAxis({ sphere }: Piece, margin: number): number {
    const away = offset.subVectors(sphere.center, this.eye).length();
    const radius = sphere.radius + margin;
    return away <= radius ? 0 : offset.angleTo(this.ahead) - Math.asin(radius / away);
  }

  private mayBeSeen(piece: Piece): boolean {
    return this.offAxis(piece, this.step) < this.cone + TURN_MARGIN;
  }

  /** Pixels to the metre, less for what is out of the picture. */
  private claimOf(piece: Piece): number {
    const pixels = this.zoom / 2 / Math.max(piece.box.distanceToPoint(this.eye), 2);
    const inPicture = this.offAxis(piece, 0) < this.cone * 0.9 ? 1 : 0.35;
    return pixels * inPicture * (this.versions.get(piece) === "near" ? LOYALTY : 1);
  }
}
