import type { AboutMe as About, Speaker } from "../../wire.gen";
import { useIsOwner } from "../desk/requests";
import { FriendshipMap } from "./FriendshipMap";
import { nameOf } from "./people";
import { useStory } from "./reading";
import { WhisperForm } from "./WhisperForm";

const MOODS: Record<About["mood"], { words: string; mouth: string }> = {
  glad: { words: "In high spirits", mouth: "M7.500 14q4.500 5 9 0" },
  calm: { words: "Contented", mouth: "M8.500 15q3.500 2 7 0" },
  low: { words: "A little low", mouth: "M8.500 17q3.500-3 7 0" },
  cross: {
    words: "Rather cross",
    mouth: "M8.500 16.500h7M6.500 6.500l3.500 1.500M17.500 6.500 14 8",
  },
};

const List = ({ items }: { items: string[] }) => (
  <ul class="memories">
    {items.map((item) => (
      <li key={item}>{item}</li>
    ))}
  </ul>
);

export function AboutMe({ who }: { who: Speaker }) {
  const { value: story, problem } = useStory();
  const isOwner = useIsOwner();
  const about = story?.residents.find((resident) => resident.who === who);
  if (!about) return <p class={problem ? "problem" : "note"}>{problem ?? "Thinking…"}</p>;
  return (
    <>
      <p class={`mood ${about.mood}`}>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <circle cx="12" cy="12" r="11" />
          <path d={`M9 10v.5M15 10v.5${MOODS[about.mood].mouth}`} />
        </svg>
        <span>
          {MOODS[about.mood].words} just now
          {about.mood_after && <small>after a talk with {nameOf(about.mood_after, "the")}</small>}
        </span>
      </p>
      <FriendshipMap who={who} friendships={about.friendships} />
      {isOwner && <WhisperForm to={who} />}
      <h3>Last night's thoughts</h3>
      <p class="diary">{about.outlook}</p>
      <p class="dream">
        <b>Only a dream</b>
        {about.dream}
      </p>
      {about.memories.length > 0 && <h3>Remembers</h3>}
      <List items={about.memories} />
      <h3>Habits and hopes</h3>
      <List items={[...about.quirks, `Wants to ${about.goal}`]} />
    </>
  );
}
