/** The recorded season: a calendar to go to any day, and how everyone is getting on. */
import { useState } from "preact/hooks";
import type { Drift, SeasonGuide } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { useTime } from "../page";
import { Card } from "../parts";
import { MOODS, MoodFace } from "../story/MoodFace";
import { Face, nameOf, visit } from "../story/people";
import { useStory } from "../story/reading";
import { dayAt, useSeason } from "./playing";

function Moods() {
  const { value: story, problem } = useStory();
  return (
    <>
      <Problem says={problem} />
      <div class="moods">
        {story?.residents.map(({ who, mood }) => {
          const label = `${nameOf(who)}: ${MOODS[mood].words.toLowerCase()}`;
          return (
            <button key={who} type="button" title={label} onClick={() => visit(who)}>
              <Face who={who} />
              <MoodFace key={mood} mood={mood} />
              <span class="unseen">{label}</span>
            </button>
          );
        })}
      </div>
    </>
  );
}

function Drifting({ between: [one, other], is_closer }: Drift) {
  return (
    <li class={is_closer ? "closer" : "cooler"}>
      <Face who={one} />
      <i />
      <Face who={other} />
      <span>
        {nameOf(one)} and {nameOf(other, "the")} {is_closer ? "grow closer" : "drift apart"}
      </span>
    </li>
  );
}

function authorship({ conversations, by_model }: SeasonGuide): string {
  const wording = by_model
    ? `A language model worded ${by_model} of them, and the rest are in scripted lines.`
    : "All are put together from scripted lines: no language model was asked for any.";
  return `The Village's story engine chose these ${conversations} conversations. ${wording}`;
}

export function SeasonCard() {
  const playing = useSeason();
  const { stage } = useTime();
  const [problem, setProblem] = useState<string | null>(null);
  if (!playing) return null;
  const { tape, season } = playing;
  const today = dayAt(season, stage);
  const { drifts = [], reveals = [] } = season.days[today - 1] ?? {};
  async function goTo(time: number) {
    setProblem((await tape.goTo(time)) ? null : "That day could not be fetched just now.");
  }
  return (
    <Card
      kind="season"
      title={`Day ${today} of ${season.days.length}`}
      subtitle="A recorded season. A day takes 15 minutes."
    >
      <nav class="calendar" aria-label="Go to a day">
        {season.days.map(({ opens, reveals }, index) => (
          <button
            key={opens}
            type="button"
            class={reveals.length ? "has-reveal" : undefined}
            aria-label={`Day ${index + 1}`}
            aria-current={index + 1 === today && "date"}
            onClick={() => goTo(opens)}
          >
            {index + 1}
          </button>
        ))}
      </nav>
      <Problem says={problem} />
      {season.days.some(({ reveals }) => reveals.length > 0) && (
        <p class="note reveal-key">
          {reveals.length ? `The truth is out today: ${reveals.join(", ")}` : "A secret comes out"}
        </p>
      )}
      <h3>Moods just now</h3>
      <Moods />
      {drifts.length > 0 && <h3>In the course of today</h3>}
      <ul class="drifts">
        {drifts.map((drift) => (
          <Drifting key={drift.between.join()} {...drift} />
        ))}
      </ul>
      <h3>What wrote it</h3>
      <p class="note">
        {authorship(season)} The server and its news are made up. Twice a day a bench story is
        played out of its turn, so that no visit misses one.
      </p>
    </Card>
  );
}
