/** The list of keys, and the choices that go with them. */
import { hasPast } from "../../past/moment";
import { usePage } from "../page";
import { Card } from "../parts";
import { announcing, characterKeys } from "./choices";

type Keys = (readonly [keys: string, does: string])[];

const ANYWHERE: Keys = [
  ["R", "The register"],
  ["/", "Search it"],
  ["T", "The time machine"],
  ["N", "What needs you"],
  ["B", "Next building"],
  ["A", "Next animal or robot"],
  ["Z", "Next sleeper, to wake"],
  ["Shift B A Z", "The one before"],
  ...(hasPast ? [["T", "The time machine"] as const] : []),
  ["Esc", "Close"],
  ["?", "This list"],
];

const CAMERA: Keys = [
  ["← → ↑ ↓", "Turn and tilt"],
  ["Shift ← → ↑ ↓", "Move across"],
  ["+ −", "Nearer, further"],
  ["0", "The whole island"],
  ["C", "Follow the action"],
];

const LEVELS = {
  trouble: "Trouble, and what needs me",
  work: "Each job's start and finish too",
  nothing: "Nothing",
} as const;

const List = ({ keys }: { keys: Keys }) => (
  <dl class="key-list">
    {keys.map(([names, does]) => (
      <div key={names}>
        <dt>{does}</dt>
        <dd>
          {names.split(" ").map((name) => (
            <kbd key={name}>{name}</kbd>
          ))}
        </dd>
      </div>
    ))}
  </dl>
);

export function KeyboardCard() {
  const hasPicture = usePage().theatre.value !== "unavailable";
  return (
    <Card title="Shortcuts" subtitle="Tab and Enter reach everything else">
      <List keys={ANYWHERE} />
      {hasPicture && (
        <>
          <h3>Camera</h3>
          <List keys={CAMERA} />
        </>
      )}
      <label class="key-choice">
        <input
          type="checkbox"
          checked={characterKeys.value === "on"}
          onChange={({ currentTarget }) => {
            characterKeys.value = currentTarget.checked ? "on" : "off";
          }}
        />
        Use letters and signs as shortcuts
      </label>
      <h3 id="announcing">A screen reader announces</h3>
      <div role="radiogroup" aria-labelledby="announcing">
        {Object.entries(LEVELS).map(([level, name]) => (
          <label key={level} class="key-choice">
            <input
              type="radio"
              name="announcing"
              checked={announcing.value === level}
              onChange={() => {
                announcing.value = level as keyof typeof LEVELS;
              }}
            />
            {name}
          </label>
        ))}
      </div>
    </Card>
  );
}
