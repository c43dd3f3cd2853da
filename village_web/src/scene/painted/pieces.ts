/** A piece is one placement of one model. */
import { Box3, MathUtils, Matrix4, Sphere, Vector3 } from "three";
import type { Layout } from "../../wire.gen";
import type { Model, Placement } from "./manifest";

export interface Piece {
  model: Model;
  placement: Placement;
  matrix: Matrix4;
  /** Its place among the layout's sites and plots, counted from 1, or 0 if it shows no state. */
  lot: number;
  /** How many moving parts the pieces before it have. */
  motionsBefore: number;
  /** Both are set when its distant version is stamped. */
  box: Box3;
  sphere: Sphere;
}

function matrixOf({ at, turn = 0, scale = 1, slope: [east, south] = [0, 0] }: Placement): Matrix4 {
  return new Matrix4()
    .makeShear(east, 0, 0, 0, 0, south)
    .multiply(new Matrix4().makeRotationY(MathUtils.degToRad(turn)))
    .scale(new Vector3().setScalar(scale))
    .setPosition(...at);
}

export function listPieces(layout: Layout, models: Model[]): Piece[] {
  const lots = [...layout.sites, ...layout.plots].map(({ id }) => id);
  let motions = 0;
  return models.flatMap((model) =>
    model.placements.map((placement) => {
      const motionsBefore = motions;
      motions += model.motions.length;
      return {
        model,
        placement,
        matrix: matrixOf(placement),
        lot: lots.indexOf(placement.lot ?? "") + 1,
        motionsBefore,
        box: new Box3(),
        sphere: new Sphere(),
      };
    }),
  );
}

export function isPresent({ placement }: Piece, isTaken: boolean, hotelFloors: number): boolean {
  const { when, floors = 0 } = placement;
  if (when === "exploded") return false; // It is no part of the island that is walked or picked.
  if (when === "floor") return floors < hotelFloors;
  if (when === "roof") return floors === hotelFloors;
  return when === undefined || isTaken === (when === "taken");
}
