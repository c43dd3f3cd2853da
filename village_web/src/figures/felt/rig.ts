import { Bone, Matrix4, Skeleton, Vector3 } from "three";
import { BONES, boneIndex } from "./manifest";
import { type Pose, SCALE, SHIFT, STRIDE, TURN } from "./pose";

/** Goes to the GPU again only after it has been posed. */
class PosedSkeleton extends Skeleton {
  isFresh = true;

  override update(): void {
    if (this.isFresh) super.update();
    this.isFresh = false;
  }
}

/** Writing a number to a vector allocates, and most bones never shift or stretch. */
function change(vector: Vector3, x: number, y: number, z: number): void {
  if (vector.x !== x || vector.y !== y || vector.z !== z) vector.set(x, y, z);
}

/** One figure's own copy of a model's bones. */
export class Rig {
  readonly skeleton: PosedSkeleton;
  private readonly bones: { bone: Bone; rest: Vector3; joint: Vector3 }[] = [];

  constructor(source: Skeleton) {
    for (const name of BONES) {
      const original = source.getBoneByName(name);
      if (!original) throw new Error(`The model has no bone "${name}"`);
      const bone = new Bone();
      bone.name = name;
      bone.quaternion._onChange(() => {}); // Nobody reads its Euler angles, which are costly to keep.
      const parent = this.bones.find((each) => each.bone.name === original.parent?.name);
      parent?.bone.add(bone);
      // Every bone rests unturned, so joints simply add up.
      const joint = original.position.clone().add(parent?.joint ?? new Vector3());
      this.bones.push({ bone, rest: original.position, joint });
    }
    const ordered = source.bones.map(({ name }) => this.entry(name));
    this.skeleton = new PosedSkeleton(
      ordered.map(({ bone }) => bone),
      ordered.map(({ joint }) => new Matrix4().makeTranslation(joint).invert()),
    );
  }

  bone(name: string): Bone {
    return this.entry(name).bone;
  }

  /** Where a bone starts, at rest, measured from the feet. */
  joint(name: string): Vector3 {
    return this.entry(name).joint;
  }

  strike(pose: Pose): void {
    this.skeleton.isFresh = true;
    let at = 0;
    for (const { bone, rest } of this.bones) {
      const x = rest.x + (pose[at + SHIFT] ?? 0);
      const y = rest.y + (pose[at + SHIFT + 1] ?? 0);
      const z = rest.z + (pose[at + SHIFT + 2] ?? 0);
      change(bone.position, x, y, z);
      bone.quaternion.fromArray(pose, at + TURN).normalize();
      const size = at + SCALE;
      change(bone.scale, pose[size] ?? 1, pose[size + 1] ?? 1, pose[size + 2] ?? 1);
      at += STRIDE;
    }
  }

  private entry(name: string) {
    const found = this.bones[boneIndex(name)];
    if (!found) throw new Error(`The rig has no bone "${name}"`);
    return found;
  }
}
