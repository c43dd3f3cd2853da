/** One resident in the middle, and the others round about: the dearer, the nearer. */
import { useState } from "preact/hooks";
import type { Friendship, Speaker } from "../../wire.gen";
import { Face, nameOf, visit } from "./people";

/** Per cent of the map's width and height, from its middle. */
const NEAREST = 24;
const FURTHEST = 43;
const TRUSTED = 2;
const DOUBTED = -1.5;
const WARMTH = { warm: "Fond of", plain: "Gets on with", cool: "Wary of" };

function placeOf({ fondness }: Friendship, seat: number, seats: number) {
  const dearness = Math.min(1, Math.max(0, (fondness + 3) / 9));
  const far = FURTHEST - dearness * (FURTHEST - NEAREST);
  const angle = (seat / seats) * 2 * Math.PI;
  return { x: 50 + far * Math.sin(angle), y: 50 - far * Math.cos(angle) };
}

function inWords({ other, warmth, trust }: Friendship): string {
  const name = nameOf(other, "the");
  const joined = trust > 0 === (warmth !== "cool") ? "and" : "but";
  if (trust >= TRUSTED) return `${WARMTH[warmth]} ${name}, ${joined} trusting`;
  return `${WARMTH[warmth]} ${name}${trust <= DOUBTED ? `, ${joined} not trusting` : ""}`;
}

export function FriendshipMap({ who, friendships }: { who: Speaker; friendships: Friendship[] }) {
  const [chosen, choose] = useState<Speaker | null>(null);
  const shown = friendships.find(({ other }) => other === chosen) ?? friendships[0];
  // Each keeps a seat by name, so that the map moves in and out but never shuffles.
  const seated = friendships
    .toSorted((a, b) => a.other.localeCompare(b.other))
    .map((friendship, seat) => ({ friendship, ...placeOf(friendship, seat, friendships.length) }));
  return (
    <>
      <div class="friendships">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {seated.map(({ friendship: { other, warmth, trust }, x, y }) => (
            <path
              key={other}
              class={`${warmth} ${trust <= DOUBTED ? "frayed" : ""}`}
              d={`M50 50L${x} ${y}`}
            />
          ))}
        </svg>
        <p class="key" aria-hidden="true">
          <span class="warm">fond</span>
          <span class="cool">wary</span>
        </p>
        <span class="self">
          <Face who={who} />
        </span>
        {seated.map(({ friendship, x, y }) => (
          <button
            key={friendship.other}
            type="button"
            class={friendship.warmth}
            style={{ left: `${x}%`, top: `${y}%` }}
            title={nameOf(friendship.other)}
            aria-label={inWords(friendship)}
            aria-pressed={friendship === shown}
            onClick={() => choose(friendship.other)}
          >
            <Face who={friendship.other} />
          </button>
        ))}
      </div>
      {shown && (
        <div class="opinion" aria-live="polite">
          <b>{inWords(shown)}</b>
          <button
            type="button"
            class="quiet-button"
            aria-label={`Visit ${nameOf(shown.other, "the")}`}
            onClick={() => visit(shown.other)}
          >
            Visit
          </button>
          <i>“{shown.opinion}”</i>
          {shown.joke && <span class="note">Their running joke: {shown.joke}.</span>}
        </div>
      )}
    </>
  );
}
