/** Needs you: the cases that wait for the owner, and then all the others. */
import { useState } from "preact/hooks";
import { portraitUrl } from "../../figures/felt/portraits";
import { options } from "../../options";
import type { Tables } from "../../player/player";
import type { CaseLine, CaseList } from "../../wire.gen";
import { useTime } from "../page";
import { Card, Dot, open } from "../parts";
import { needingYou } from "../troubles";
import { counted, duration } from "../words";
import { OwnerOnly } from "./OwnerOnly";
import { Problem } from "./Problem";
import { Pushes } from "./Pushes";
import { useIsOwner, useReading } from "./requests";
import { LANES, standingOf } from "./words";
import "./desk.css";

const AT_ONCE = 50;
const MOST = 10_000;

function Line({ line }: { line: CaseLine }) {
  const { wall } = useTime();
  const { number, title, lane, moved_at } = line;
  const { says, mood } = standingOf(line);
  const goesWithoutSaying = line.needs_you && line.state === "review";
  return (
    <li>
      <button type="button" class="row" onClick={() => open({ kind: "case", number })}>
        <Dot mood={mood} />
        <span class="name">{title}</span>
        <span class="number">#{number}</span>
        <span class="detail">
          {!goesWithoutSaying && <b class={`state ${mood}`}>{says} · </b>}
          {LANES[lane]} · {duration(wall - moved_at)} ago
        </span>
      </button>
    </li>
  );
}

function Lines({ lines, kind }: { lines: CaseLine[]; kind: string }) {
  return (
    <ul class={kind}>
      {lines.map((line) => (
        <Line key={line.number} line={line} />
      ))}
    </ul>
  );
}

function useShelf(show: "open" | "closed", cause: unknown) {
  const [limit, setLimit] = useState(AT_ONCE);
  const { value, problem } = useReading<CaseList>(`api/cases?show=${show}&limit=${limit}`, cause);
  const left = value ? value.total - value.cases.length : 0;
  const more = left > 0 && limit < MOST && (
    <button type="button" class="quiet-button" onClick={() => setLimit(Math.min(limit * 4, MOST))}>
      And {left.toLocaleString("en")} more
    </button>
  );
  return { list: value, problem, more };
}

function OpenCases({ cause }: { cause: unknown }) {
  const { list, problem, more } = useShelf("open", cause);
  const needed = list?.cases.filter((line) => line.needs_you) ?? [];
  const others = list?.cases.filter((line) => !line.needs_you) ?? [];
  return (
    <>
      <Problem says={problem} />
      {list && needed.length === 0 && <blockquote>Not a peep from my bell.</blockquote>}
      {needed.length > 0 && <Lines kind="slips" lines={needed} />}
      {others.length > 0 && <h3>In hand</h3>}
      {others.length > 0 && <Lines kind="rows" lines={others} />}
      {more}
    </>
  );
}

function ClosedCases({ cause }: { cause: unknown }) {
  const { list, more } = useShelf("closed", cause);
  if (!list?.total) return null;
  return (
    <details>
      <summary>
        Closed <span class="note">{list.total.toLocaleString("en")}</span>
      </summary>
      <Lines kind="rows" lines={list.cases} />
      {more}
    </details>
  );
}

export function DeskCard({ facts }: { facts: Tables }) {
  const isOwner = useIsOwner();
  const cases = [...facts.cases.values()];
  const needed = needingYou(facts);
  const waits = `${counted(needed, "case")} ${needed === 1 ? "waits" : "wait"} for you`;
  // It differs whenever a case has come, gone or moved.
  const cause = `${cases.length} ${Math.max(...cases.map((item) => item.heard_at))}`;
  const picture = options.quality !== "simple" && (
    <img class="portrait" src={portraitUrl("less")} alt="" />
  );
  return (
    <Card
      kind="desk"
      title="Needs you"
      subtitle={needed ? waits : "Nothing does"}
      picture={picture}
    >
      {isOwner === false && <OwnerOnly cases={cases} />}
      {isOwner && (
        <>
          <OpenCases cause={cause} />
          <ClosedCases cause={cause} />
          <Pushes />
        </>
      )}
    </Card>
  );
}
