/** A recording cannot be woken. So a sleeper stirs and mutters in place, on this page alone. */
import type { Cue } from "../player/cueBook";
import type { Player } from "../player/player";

const STIRS_FOR = 2;
const MUTTERS_FOR = 5;

let count = 0;

/** The stage's own ids are all above zero. */
export const isLocal = ({ id }: Cue) => id < 0;

export function stirring(player: Player, actor: string, now: number): Cue[] {
  const { body, speech } = player.cues.partsAt(now).get(actor) ?? {};
  if (body?.kind !== "stay" || speech) return [];
  const lines = player.cast.get(body.look)?.tapped_asleep ?? [];
  const remark = lines[count++ % lines.length] ?? "";
  const [id, start] = [-2 * count, now];
  const end = Math.min(now + STIRS_FOR, body.end ?? Infinity);
  return [
    { ...body, id, start, end, heading: body.facing, hop_from: null, activity: "head_shake" },
    {
      track: "speech",
      kind: "say",
      id: id - 1,
      actor,
      issued: now,
      start,
      end: now + MUTTERS_FOR,
      look: body.look,
      home: body.place,
      fact: "",
      remark,
      tone: "chat",
    },
  ];
}
