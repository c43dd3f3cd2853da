import manifest from "../../../../assets/cast/manifest.json";
import type { Activity, Expression, Look } from "../../wire.gen";

export interface SpringEntry {
  bone: string;
  /** Where the bone ends, at rest. */
  tip: number[];
  girth: number;
}

export interface ModelEntry {
  /** Metres to a toy unit. */
  scale: number;
  /** Metres to the top of the head, and to the top of its ears or hat. */
  height: number;
  top: number;
  springs: SpringEntry[];
  looks: Partial<Record<Look, { hat?: string }>>;
}

export interface ClipEntry {
  seconds: number;
  /** Toy units that one cycle of a gait covers; zero for a clip that plays by the clock. */
  stride: number;
  loops: boolean;
  /** Whether the legs walk under it when the toy is moving. */
  steps: boolean;
  /** The tool on each bone. */
  tools: Record<string, string>;
  /** Bones whose props are put away. */
  stows: string[];
  mood: Expression | null;
  eyes_shut: boolean;
  chews: boolean;
}

/** Parents come before their children. */
export const BONES: readonly string[] = manifest.skeleton;
export const MODELS: Record<string, ModelEntry> = manifest.models;
// Checked first so that an activity without a clip fails to compile.
export const CLIPS = manifest.clips satisfies Record<Activity, object> as Record<
  Activity,
  ClipEntry
>;

const BONE_INDICES = new Map(BONES.map((name, index) => [name, index]));

export function boneIndex(name: string): number {
  const index = BONE_INDICES.get(name);
  if (index === undefined) throw new Error(`The cast's skeleton has no bone "${name}"`);
  return index;
}

export function modelOf(look: Look): { name: string; entry: ModelEntry } {
  for (const [name, entry] of Object.entries(MODELS)) {
    if (look in entry.looks) return { name, entry };
  }
  throw new Error(`No felt model has the look "${look}"`);
}

export const MODEL_COUNT = Object.keys(MODELS).length;
