import {
  BufferGeometry,
  Color,
  Euler,
  Float32BufferAttribute,
  MathUtils,
  Matrix3,
  Matrix4,
  Quaternion,
  Vector3,
} from "three";
import type { Shape } from "./shapes";

const matrix = new Matrix4();
const normalMatrix = new Matrix3();
const euler = new Euler();
const rotation = new Quaternion();
const point = new Vector3();
const normal = new Vector3();
const size = new Vector3();
const paint = new Color();

/** Merges shapes into one vertex-coloured geometry, with four spare numbers on each vertex. */
export class Mesher {
  /** The spare numbers for the vertices added next. */
  tag: readonly [number, number, number, number] = [0, 0, 0, 0];

  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colors: number[] = [];
  private readonly tags: number[] = [];
  private readonly indices: number[] = [];

  add(shapes: readonly Shape[], parent?: Matrix4): void {
    for (const shape of shapes) {
      const [pitch, yaw, roll] = shape.turn;
      const radians = MathUtils.DEG2RAD;
      rotation.setFromEuler(euler.set(pitch * radians, yaw * radians, roll * radians, "YXZ"));
      matrix.compose(point.fromArray(shape.at), rotation, size.fromArray(shape.size));
      if (parent) matrix.premultiply(parent);
      this.addForm(shape.form, paint.setHex(shape.color));
    }
  }

  /** Adds one vertex and returns its index. */
  vertex(at: Vector3, facing: Vector3, color: Color): number {
    const tag = this.tag;
    this.positions.push(at.x, at.y, at.z);
    this.normals.push(facing.x, facing.y, facing.z);
    this.colors.push(color.r, color.g, color.b);
    this.tags.push(tag[0], tag[1], tag[2], tag[3]);
    return this.positions.length / 3 - 1;
  }

  triangle(first: number, second: number, third: number): void {
    this.indices.push(first, second, third);
  }

  finish(tagAttribute: string): BufferGeometry {
    return new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("normal", new Float32BufferAttribute(this.normals, 3))
      .setAttribute("color", new Float32BufferAttribute(this.colors, 3))
      .setAttribute(tagAttribute, new Float32BufferAttribute(this.tags, 4))
      .setIndex(this.indices);
  }

  private addForm(form: BufferGeometry, color: Color): void {
    const positions = form.getAttribute("position");
    const normals = form.getAttribute("normal");
    const first = this.positions.length / 3;
    normalMatrix.getNormalMatrix(matrix);
    for (let index = 0; index < positions.count; index++) {
      point.fromArray(positions.array, index * 3).applyMatrix4(matrix);
      normal.fromArray(normals.array, index * 3).applyNormalMatrix(normalMatrix);
      this.vertex(point, normal, color);
    }
    const order = form.index?.array;
    const corners = order?.length ?? positions.count;
    for (let corner = 0; corner < corners; corner++) {
      this.indices.push(first + (order?.[corner] ?? corner));
    }
  }
}
