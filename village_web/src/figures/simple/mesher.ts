import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Euler,
  MathUtils,
  Matrix3,
  Matrix4,
  Quaternion,
  Triangle,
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

const paints = new Map<number, Color>();

/** A colour in linear light. Remembered, since converting is slow, so never change the result. */
export function paint(hex: number): Color {
  let color = paints.get(hex);
  if (!color) {
    color = new Color(hex);
    paints.set(hex, color);
  }
  return color;
}

function doubled(values: Float32Array): Float32Array {
  const larger = new Float32Array(values.length * 2);
  larger.set(values);
  return larger;
}

const FIRST_CAPACITY = 2048;

/** Merges shapes into one vertex-coloured geometry, with four spare numbers on each vertex. */
export class Mesher {
  /** The spare numbers for the vertices added next. */
  readonly tag = new Float32Array(4);

  private count = 0;
  private positions: Float32Array = new Float32Array(FIRST_CAPACITY * 3);
  private normals: Float32Array = new Float32Array(FIRST_CAPACITY * 3);
  private colors: Float32Array = new Float32Array(FIRST_CAPACITY * 3);
  private tags: Float32Array = new Float32Array(FIRST_CAPACITY * 4);
  private readonly indices: number[] = [];

  add(shapes: readonly Shape[], parent?: Matrix4): void {
    const radians = MathUtils.DEG2RAD;
    for (const { form, color, at, size: extent, turn } of shapes) {
      euler.set(turn[0] * radians, turn[1] * radians, turn[2] * radians, "YXZ");
      matrix.compose(point.fromArray(at), rotation.setFromEuler(euler), size.fromArray(extent));
      if (parent) matrix.premultiply(parent);
      this.addForm(form, paint(color));
    }
  }

  /** Adds one vertex and returns its index. */
  vertex(at: Vector3, facing: Vector3, color: Color): number {
    if (this.count * 3 === this.positions.length) this.grow();
    at.toArray(this.positions, this.count * 3);
    facing.toArray(this.normals, this.count * 3);
    color.toArray(this.colors, this.count * 3);
    for (let slot = 0; slot < 4; slot++) this.tags[this.count * 4 + slot] = this.tag[slot] ?? 0;
    return this.count++;
  }

  triangle(first: number, second: number, third: number): void {
    this.indices.push(first, second, third);
  }

  /** A flat triangle, with corners of its own. */
  facet({ a, b, c }: Triangle, color: Color): void {
    Triangle.getNormal(a, b, c, normal);
    for (const corner of [a, b, c]) this.indices.push(this.vertex(corner, normal, color));
  }

  finish(tagAttribute: string): BufferGeometry {
    const attribute = (values: Float32Array, width: number) =>
      new BufferAttribute(values.slice(0, this.count * width), width);
    return new BufferGeometry()
      .setAttribute("position", attribute(this.positions, 3))
      .setAttribute("normal", attribute(this.normals, 3))
      .setAttribute("color", attribute(this.colors, 3))
      .setAttribute(tagAttribute, attribute(this.tags, 4))
      .setIndex(new BufferAttribute(new Uint32Array(this.indices), 1));
  }

  private grow(): void {
    this.positions = doubled(this.positions);
    this.normals = doubled(this.normals);
    this.colors = doubled(this.colors);
    this.tags = doubled(this.tags);
  }

  private addForm(form: BufferGeometry, color: Color): void {
    const positions = form.getAttribute("position").array;
    const normals = form.getAttribute("normal").array;
    const first = this.count;
    normalMatrix.getNormalMatrix(matrix);
    for (let offset = 0; offset < positions.length; offset += 3) {
      point.fromArray(positions, offset).applyMatrix4(matrix);
      normal.fromArray(normals, offset).applyNormalMatrix(normalMatrix);
      this.vertex(point, normal, color);
    }
    const order = form.index?.array;
    const corners = order?.length ?? this.count - first;
    for (let corner = 0; corner < corners; corner++) {
      this.indices.push(first + (order?.[corner] ?? corner));
    }
  }
}
