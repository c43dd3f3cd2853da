/** Draws every far toy in one call. A call each would be most of a frame's script time. */
import {
  BatchedMesh,
  BufferAttribute,
  BufferGeometry,
  type Color,
  DataArrayTexture,
  DataTexture,
  FloatType,
  Group,
  type InterleavedBufferAttribute,
  LinearFilter,
  LinearMipmapLinearFilter,
  type Matrix4,
  RedFormat,
  RGBAFormat,
  SRGBColorSpace,
  type WebGLProgramParametersWithUniforms,
} from "three";
import { fibres } from "./fibres";
import type { Model } from "./library";
import { BONES, MODEL_COUNT } from "./manifest";
import { FeltMaterial } from "./material";

/** More than the stage's forty, since a gnome who changes hats is two for a moment. */
const PLACES = 64;
/** Room for one far model. */
const VERTICES = 3_600;
const INDICES = 7_500;
/** A toy's row of texels: its bones, then its shape keys, its hat, and its layer and lamplight. */
const BONE_TEXELS = BONES.length * 4;
const ROW = BONE_TEXELS + 3;

const VERTEX_HEAD = /* glsl */ `
  attribute vec4 joints, weights;
  attribute vec3 key0, key1, key2, key3;
  uniform highp sampler2D poses;
  flat varying vec2 vWear;
  int row;
  vec4 texel(int column) {
    return texelFetch(poses, ivec2(column, row), 0);
  }
  mat4 bone(float joint) {
    int first = int(joint) * 4;
    return mat4(texel(first), texel(first + 1), texel(first + 2), texel(first + 3));
  }
`;

const SKIN_NORMAL = /* glsl */ `
  row = int(getIndirectIndex(gl_DrawID));
  mat4 skin = weights.x * bone(joints.x) + weights.y * bone(joints.y)
    + weights.z * bone(joints.z) + weights.w * bone(joints.w);
  objectNormal = mat3(skin) * objectNormal;
`;

const SHAPE_KEYS = /* glsl */ `
  transformed += mat4x3(key0, key1, key2, key3) * texel(${BONE_TEXELS});
`;

const SKIN = /* glsl */ `
  transformed = (skin * vec4(transformed, 1.0)).xyz;
  if (any(equal(hatBones, vec3(joints.x)))) vDye = texel(${BONE_TEXELS + 1}).rgb;
  vWear = texel(${BONE_TEXELS + 2}).xy;
`;

const FRAGMENT_HEAD = /* glsl */ `
  uniform mediump sampler2DArray colours, reliefs;
  flat varying vec2 vWear;
`;

class ThrongMaterial extends FeltMaterial {
  readonly shared = {
    poses: { value: null as DataTexture | null },
    colours: { value: null as DataArrayTexture | null },
    reliefs: { value: null as DataArrayTexture | null },
  };

  override onBeforeCompile(shader: WebGLProgramParametersWithUniforms): void {
    super.onBeforeCompile(shader);
    Object.assign(shader.uniforms, this.shared);
    shader.vertexShader = (VERTEX_HEAD + shader.vertexShader)
      .replace("#include <skinnormal_vertex>", SKIN_NORMAL)
      .replace("#include <morphtarget_vertex>", SHAPE_KEYS)
      .replace("#include <skinning_vertex>", SKIN);
    shader.fragmentShader = (FRAGMENT_HEAD + shader.fragmentShader)
      .replace(
        "#include <map_fragment>",
        "diffuseColor *= texture(colours, vec3(vMapUv, vWear.x));",
      )
      .replace(
        "texture2D(relief, vMapUv + offset)",
        "texture(reliefs, vec3(vMapUv + offset, vWear.x))",
      )
      .replace("textureSize(relief, 0)", "textureSize(reliefs, 0).xy")
      .replace("+= lamplight *", "+= vWear.y *");
  }
}

function layers(size: number, format: typeof RGBAFormat | typeof RedFormat): DataArrayTexture {
  const bytes = new Uint8Array(size * size * MODEL_COUNT * (format === RedFormat ? 1 : 4));
  return Object.assign(new DataArrayTexture(bytes, size, size, MODEL_COUNT), {
    format,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
  });
}

function setLayer(texture: DataArrayTexture, layer: number, pixels: ArrayLike<number>): void {
  (texture.image.data as Uint8Array).set(pixels, layer * pixels.length);
  texture.needsUpdate = true;
}

function asFloats(source: BufferAttribute | InterleavedBufferAttribute): BufferAttribute {
  const { count, itemSize } = source;
  const values = new Float32Array(count * itemSize);
  for (let index = 0; index < values.length; index++) {
    values[index] = source.getComponent(Math.floor(index / itemSize), index % itemSize);
  }
  return new BufferAttribute(values, itemSize);
}

/** Shape keys and weights as plain attributes, which is all that a batch can hold. */
function flattened({ attributes, morphAttributes, index }: BufferGeometry): BufferGeometry {
  const { position, normal, uv, skinIndex: joints, skinWeight: weights } = attributes;
  const [key0, key1, key2, key3] = morphAttributes.position ?? [];
  const wanted = { position, normal, uv, joints, weights, key0, key1, key2, key3 };
  const geometry = new BufferGeometry().setIndex(index);
  for (const [name, source] of Object.entries(wanted)) {
    if (!source) throw new Error(`A far model has no ${name}`);
    geometry.setAttribute(name, asFloats(source));
  }
  return geometry;
}

export class Throng {
  readonly root = new Group();
  private material = new ThrongMaterial({ map: fibres() }); // Any map, for its coordinates.
  private mesh = new BatchedMesh(
    PLACES,
    MODEL_COUNT * VERTICES,
    MODEL_COUNT * INDICES,
    this.material,
  );
  private rows = new Float32Array(PLACES * ROW * 4);
  private poses = new DataTexture(this.rows, ROW, PLACES, RGBAFormat, FloatType);
  private layerOf = new Map<Model, number>();
  /** Whether each place has been shown since the last `settle`. */
  private shown = new Map<number, boolean>();

  constructor() {
    this.material.shared.poses.value = this.poses;
    Object.assign(this.mesh, { frustumCulled: false, perObjectFrustumCulled: false });
    Object.assign(this.mesh, { sortObjects: false, receiveShadow: true });
    this.root.add(this.mesh);
  }

  /** Gives a toy its place. `hat` is what `FeltMaterial.dyeHat` was told, if anything. */
  admit(model: Model, hat: { colour: Color; bones: number[] } | null): number {
    const layer = this.layerOf.get(model) ?? this.add(model);
    const place = this.mesh.addInstance(layer);
    this.mesh.setVisibleAt(place, false);
    this.shown.set(place, false);
    if (hat) this.material.dyeHat("#fff", hat.bones);
    const { r, g, b } = hat?.colour ?? { r: 1, g: 1, b: 1 };
    this.rows.set([r, g, b, 0, layer], (place * ROW + BONE_TEXELS + 1) * 4);
    return place;
  }

  dismiss(place: number): void {
    this.shown.delete(place);
    this.mesh.deleteInstance(place);
  }

  /** Call after each frame's `show`s. Only a change makes the batch list its draws again. */
  settle(): void {
    for (const [place, isShown] of this.shown) {
      this.mesh.setVisibleAt(place, isShown);
      this.shown.set(place, false);
    }
  }

  pose(place: number, bones: Float32Array, shapeKeys: number[], lamplight: number): void {
    const start = place * ROW * 4;
    this.rows.set(bones, start);
    this.rows.set(shapeKeys, start + BONE_TEXELS * 4);
    this.rows[start + (BONE_TEXELS + 2) * 4 + 1] = lamplight;
    this.poses.needsUpdate = true;
  }

  stand(place: number, stance: Matrix4): void {
    this.mesh.setMatrixAt(place, stance);
  }

  show(place: number): void {
    this.shown.set(place, true);
  }

  private add(model: Model): number {
    const { geometry, maps } = model.far;
    const layer = this.mesh.addGeometry(flattened(geometry));
    const { shared } = this.material;
    const canvas = maps.colour.image as HTMLCanvasElement;
    const size = canvas.width;
    shared.colours.value ??= Object.assign(layers(size, RGBAFormat), {
      colorSpace: SRGBColorSpace,
    });
    shared.reliefs.value ??= layers(size, RedFormat);
    const colours = canvas.getContext("2d")?.getImageData(0, 0, size, size).data ?? [];
    setLayer(shared.colours.value, layer, colours);
    setLayer(shared.reliefs.value, layer, (maps.relief.image as { data: Uint8Array }).data);
    this.layerOf.set(model, layer);
    return layer;
  }
}
