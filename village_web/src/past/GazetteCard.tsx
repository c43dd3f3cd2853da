/** The Village Gazette. The server writes it, and this only sets the type. */
import { useEffect, useState } from "preact/hooks";
import { portraitUrl } from "../figures/felt/portraits";
import { Problem } from "../ui/desk/Problem";
import { type Answer, get } from "../ui/desk/requests";
import { dateOf } from "../ui/desk/words";
import { Card, Dot, open } from "../ui/parts";
import { Face, nameOf } from "../ui/story/people";
import { counted, placeName, runLength } from "../ui/words";
import type { Conversation, Gazette, Report } from "../wire.gen";
import { goTo, pastUrl } from "./moment";
import { ReelButton } from "./ReelButton";
import { DAY, fullDateOf, minuteOf, weekdayOf } from "./times";
import "./gazette.css";

function Reports({ reports, until }: { reports: Report[]; until: number }) {
  const when = (at: number) =>
    until - at < 6 * DAY ? `${weekdayOf(at)} ${minuteOf(at)}` : dateOf(at);
  function watch(at: number) {
    open(null);
    goTo(at);
  }
  return (
    <ul>
      {reports.map(({ at, text, mood, sequel, starts }) => (
        <li key={`${at} ${text}`}>
          <Dot mood={mood} /> <b>{text}.</b> {sequel}{" "}
          {starts !== null ? (
            <button
              type="button"
              aria-label={`Watch: ${text}, ${when(at)}`}
              onClick={() => watch(starts)}
            >
              {when(at)}
            </button>
          ) : (
            <i>{when(at)}</i>
          )}
        </li>
      ))}
    </ul>
  );
}

function Work({ jobs, more_jobs, tokens }: Gazette) {
  return (
    <section>
      <h4>At work</h4>
      <table>
        <thead>
          <tr>
            {["Job", "Runs", "Failed", "Longest"].map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {jobs.map(({ name, runs, failures, longest }, index) => (
            <tr key={index}>
              <th scope="row">{name}</th>
              <td>{runs.toLocaleString("en")}</td>
              <td class={failures ? "problem" : undefined}>{failures || "–"}</td>
              <td>{longest === null ? "–" : runLength(longest)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="aside">
        {more_jobs > 0 && `And ${counted(more_jobs, "other job")}. `}
        {tokens > 0 && `${counted(tokens, "token")} were spent.`}
      </p>
    </section>
  );
}

function Overheard({ talk }: { talk: Conversation }) {
  const where = talk.place === "bench" ? "on a bench" : `by ${placeName(talk.place)}`;
  return (
    <section class="overheard-column">
      <h4>Overheard {where}</h4>
      {talk.lines.map(({ speaker, text }) => (
        <p key={text}>
          <Face who={speaker} />
          <span>
            <b>{nameOf(speaker)}:</b> {text}
          </span>
        </p>
      ))}
      <p class="aside">
        From the residents' story, {talk.by === "model" ? "in the model's words" : "as scripted"}.
      </p>
    </section>
  );
}

function Issue({ issue }: { issue: Gazette }) {
  const { since, until, troubles, more_troubles, notices, overheard } = issue;
  return (
    <>
      <p class="dateline">
        <span>{fullDateOf(until)}</span>
        <span>
          {dateOf(since)} to {dateOf(until)}
        </span>
        <span>Price: one acorn</span>
      </p>
      <div class="lead">
        <figure>
          <img src={portraitUrl(issue.pictured)} alt="" />
          <figcaption>{nameOf(issue.pictured)} reports</figcaption>
        </figure>
        <h3>{issue.headline}</h3>
        <p>{issue.summary}</p>
        <ReelButton of={issue} />
      </div>
      {issue.caveats.length > 0 && (
        <p class="caveats">
          <b>To our readers.</b> {issue.caveats.join(" ")}
        </p>
      )}
      <div class="columns">
        {troubles.length > 0 && (
          <section>
            <h4>Trouble</h4>
            <Reports reports={troubles} until={until} />
            {more_troubles > 0 && <p class="aside">And {more_troubles} more.</p>}
          </section>
        )}
        {issue.jobs.length > 0 && <Work {...issue} />}
        {notices.length > 0 && (
          <section>
            <h4>Notices</h4>
            <Reports reports={notices} until={until} />
          </section>
        )}
        {overheard && <Overheard talk={overheard} />}
      </div>
    </>
  );
}

export function GazetteCard(stretch: { since: number | undefined; until: number | undefined }) {
  const url = pastUrl("gazette", stretch);
  const [answer, setAnswer] = useState<Answer<Gazette> | null>(null);
  useEffect(() => void get<Gazette>(url).then(setAnswer), [url]);
  return (
    <Card kind="gazette" title="The Village Gazette">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no button */}
      <article tabIndex={0} aria-label="This issue">
        {answer?.value ? (
          <Issue issue={answer.value} />
        ) : (
          <Problem says={answer?.problem ?? null} />
        )}
      </article>
    </Card>
  );
}
