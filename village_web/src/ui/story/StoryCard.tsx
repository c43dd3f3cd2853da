/** What a viewer has missed: the arcs, the latest talk, and where the whispers have got to. */
import { useState } from "preact/hooks";
import type { ArcSoFar, Conversation, StorySoFar, WhisperSoFar } from "../../wire.gen";
import { post, useIsOwner } from "../desk/requests";
import { Card, open } from "../parts";
import { counted, placeName } from "../words";
import { Face, nameOf, visit } from "./people";
import { useStory } from "./reading";
import { Tabs } from "./Tabs";
import "./story.css";

function Scene({ scene }: { scene: Conversation }) {
  const day = scene.day < 1 ? "The day before" : `Day ${scene.day}`;
  const where = scene.place === "bench" ? "on a bench" : `by ${placeName(scene.place)}`;
  return (
    <div class="scene">
      <p class="note">
        {day}, {where}
        {scene.by === "model" && ", in the model's words"}
      </p>
      {scene.lines.map(({ speaker, text }) => (
        <p key={text} class="line">
          <Face who={speaker} />
          <span>
            <b>{nameOf(speaker)}</b> {text}
          </span>
        </p>
      ))}
    </div>
  );
}

function Arc({ arc }: { arc: ArcSoFar }) {
  const [isOpen, setOpen] = useState(false);
  const cast = new Set(arc.beats.flatMap(({ lines }) => lines.map(({ speaker }) => speaker)));
  return (
    <details class="arc" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="title">{arc.title}</span>
        <span class="note">{arc.is_over ? "Ended" : counted(arc.beats.length, "scene")}</span>
        <span class="cast">
          {[...cast].slice(0, 3).map((who) => (
            <Face key={who} who={who} />
          ))}
        </span>
      </summary>
      {isOpen && arc.beats.map((scene) => <Scene key={scene.id} scene={scene} />)}
      <p class="curtain">{arc.is_over ? "The end" : "To be continued"}</p>
    </details>
  );
}

function NewSeason({ reload }: { reload: () => void }) {
  const [problem, setProblem] = useState<string | null>(null);
  async function start() {
    setProblem((await post("api/story/season")).problem);
    reload();
  }
  return (
    <>
      <p class="note">
        A new season tells these tales afresh, in place of the scenes above. Memories and
        friendships stay, so they may end differently.
      </p>
      <button type="button" class="button" onClick={start}>
        Start a new season
      </button>
      {problem && <p class="problem">{problem}</p>}
    </>
  );
}

function Arcs({ story, reload }: { story: StorySoFar; reload: () => void }) {
  const isOwner = useIsOwner();
  const begun = story.arcs.filter(({ beats }) => beats.length > 0);
  const toCome = story.arcs.length - begun.length;
  return (
    <>
      {begun.map((arc) => (
        <Arc key={arc.id} arc={arc} />
      ))}
      {toCome > 0 && <p class="curtain">{counted(toCome, "tale")} still to begin</p>}
      {isOwner && story.arcs.every(({ is_over }) => is_over) && <NewSeason reload={reload} />}
    </>
  );
}

function Whisper({ whisper }: { whisper: WhisperSoFar }) {
  return (
    <div class="scene">
      {whisper.tellings.map(({ teller, listener, text }) => (
        <p key={listener} class="line">
          <Face who={listener} />
          <span>
            <b>
              {nameOf(listener)},{" "}
              {teller === "owner" ? "in a whisper" : `from ${nameOf(teller, "the")}`}
            </b>{" "}
            {text}
          </span>
        </p>
      ))}
      <p class="curtain">{whisper.is_going ? "Still going round" : "It has run its course"}</p>
    </div>
  );
}

export function StoryCard({ tab }: { tab: string | undefined }) {
  const { value: story, problem, reload } = useStory();
  const isOwner = useIsOwner();
  const whispers = story?.whispers.map((each) => <Whisper key={each.id} whisper={each} />);
  return (
    <Card
      title="The story so far"
      subtitle={story ? `Season ${story.season}, day ${story.day}. It is all make-believe.` : " "}
    >
      {problem && <p class="problem">{problem}</p>}
      {story && (
        <Tabs
          first={tab}
          tabs={{
            Tales: <Arcs story={story} reload={reload} />,
            Cast: (
              <div class="everyone">
                {story.residents.map(({ who }) => (
                  <button key={who} type="button" onClick={() => visit(who)}>
                    <Face who={who} />
                    {nameOf(who)}
                  </button>
                ))}
              </div>
            ),
            Overheard: story.lately.map((scene) => <Scene key={scene.number} scene={scene} />),
            Whispers: whispers?.length ? (
              whispers
            ) : (
              <p class="note">None yet. The owner can start one from anybody's About me tab.</p>
            ),
          }}
        />
      )}
      {isOwner && (
        <button
          type="button"
          class="quiet-button"
          onClick={() => open({ kind: "settings", section: "model" })}
        >
          Settings: model and souls
        </button>
      )}
    </Card>
  );
}
