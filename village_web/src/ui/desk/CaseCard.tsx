/** One case: its facts, any plan, what the owner may do, and all that has happened. */
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { Tables } from "../../player/player";
import type { Case, CaseFile, Entry } from "../../wire.gen";
import { useTime } from "../page";
import { Card, Dot, open } from "../parts";
import { counted, duration } from "../words";
import { OwnerOnly } from "./OwnerOnly";
import { PlanPanel } from "./PlanPanel";
import { Problem } from "./Problem";
import { post, useIsOwner, useReading } from "./requests";
import {
  ACTIONS,
  type Action,
  dateOf,
  factInWords,
  LANES,
  sentenceCase,
  standingOf,
} from "./words";

const NOTE_LENGTH = 2000;
const WHO: Record<string, string> = { owner: "you", desk: "the desk", village: "the Village" };

const Back = () => (
  <button type="button" class="back" aria-label="Back to Needs you" onClick={showDesk}>
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d="m14.500 6-6 6 6 6" />
    </svg>
  </button>
);

function showDesk(): void {
  open({ kind: "desk" });
}

function Facts({ file }: { file: CaseFile }) {
  const { wall } = useTime();
  const about = file.case;
  const { says, mood } = standingOf({ ...about, needs_you: file.needs_you });
  const notes = [
    `Opened ${duration(wall - about.opened_at)} ago.`,
    about.regressions > 0 &&
      `It has come back ${about.regressions === 1 ? "once" : counted(about.regressions, "time")}.`,
    !about.present && about.state !== "closed" && "It is no longer seen.",
  ];
  return (
    <div class="job facts">
      <div class="row">
        <Dot mood={mood} />
        <span class="name">
          {about.stuck && !about.acknowledged ? "The agents are stuck" : says}
        </span>
      </div>
      <dl>
        {Object.entries(about.facts).map(([name, fact]) => (
          <Fragment key={name}>
            <dt>{sentenceCase(name)}</dt>
            <dd>{factInWords(name, fact)}</dd>
          </Fragment>
        ))}
      </dl>
      <p class="note">{notes.filter(Boolean).join(" ")}</p>
    </div>
  );
}

function Actions(props: { about: Case; actions: Action[]; reload: () => void }) {
  const { about, actions, reload } = props;
  const [note, setNote] = useState("");
  const [problem, setProblem] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);
  async function act(action: Action) {
    if (isBusy) return;
    setBusy(true);
    const body = { action, note, version: about.version };
    const answer = await post(`api/cases/${about.number}/actions`, body);
    if (answer.problem === null) return showDesk();
    setBusy(false);
    setProblem(answer.problem);
    reload();
  }
  return (
    <>
      {actions.length > 0 && (
        <div class="field">
          <input
            aria-label="Note"
            placeholder="Add a note, if you like"
            maxLength={NOTE_LENGTH}
            value={note}
            onInput={(event) => setNote(event.currentTarget.value)}
          />
        </div>
      )}
      <div class="choices">
        {actions.map((action) => (
          <button key={action} type="button" class="button plain" onClick={() => act(action)}>
            {ACTIONS[action].label} <small>{ACTIONS[action].means}</small>
          </button>
        ))}
      </div>
      <Problem says={problem} />
    </>
  );
}

const Timeline = ({ record }: { record: Entry[] }) => (
  <ol class="timeline" aria-label="Timeline">
    {record.toReversed().map(({ id, at, who, what, note }) => (
      <li key={id} class={who === "owner" ? "yours" : undefined}>
        <b>{what}</b>
        <span class="note">
          {dateOf(at)} · {Object.hasOwn(WHO, who) ? WHO[who] : who}
        </span>
        {note && <p>{note}</p>}
      </li>
    ))}
  </ol>
);

function OwnCase({ number, cause }: { number: number; cause: unknown }) {
  const { value: file, problem, reload } = useReading<CaseFile>(`api/cases/${number}`, cause);
  const about = file?.case;
  const subtitle =
    about && `Case ${number} · ${LANES[about.lane]}${about.personal ? " · Personal" : ""}`;
  return (
    <Card
      kind="desk"
      title={about?.title ?? `Case ${number}`}
      subtitle={subtitle}
      picture={<Back />}
    >
      <Problem says={problem} />
      {file && (
        <>
          <Facts file={file} />
          <PlanPanel about={file.case} review={file.review} reload={reload} />
          <Actions about={file.case} actions={file.actions} reload={reload} />
          <h3>Timeline</h3>
          <Timeline record={file.record} />
          <p class="note fingerprint">{file.case.fingerprint}</p>
        </>
      )}
    </Card>
  );
}

export function CaseCard({ number, facts }: { number: number; facts: Tables }) {
  const isOwner = useIsOwner();
  const shown = facts.cases.get(String(number));
  if (isOwner) return <OwnCase number={number} cause={shown?.heard_at} />;
  return (
    <Card
      kind="desk"
      title={shown?.personal ? "A personal case" : `Case ${number}`}
      picture={<Back />}
    >
      {isOwner === false && <OwnerOnly cases={shown ? [shown] : []} />}
    </Card>
  );
}
