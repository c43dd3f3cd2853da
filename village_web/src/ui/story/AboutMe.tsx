import type { Speaker } from "../../wire.gen";
import { useIsOwner } from "../desk/requests";
import { FriendshipMap } from "./FriendshipMap";
import { MOODS, MoodFace } from "./MoodFace";
import { nameOf } from "./people";
import { useStory } from "./reading";
import { WhisperForm } from "./WhisperForm";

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
      <p class="mood">
        <MoodFace mood={about.mood} />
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
