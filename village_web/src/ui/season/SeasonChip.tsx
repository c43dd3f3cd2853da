import { useTime } from "../page";
import { open } from "../parts";
import { dayAt, useSeason } from "./playing";
import "./season.css";

/** Which day of the recorded season it is, and what wrote its lines. */
export function SeasonChip() {
  const season = useSeason()?.season;
  const { stage } = useTime();
  if (!season) return null;
  const day = dayAt(season, stage);
  const scene = season.bench.find(({ begins, ends }) => begins <= stage && stage < ends);
  return (
    <button type="button" class="chip season-chip" onClick={() => open({ kind: "season" })}>
      <span class="day-leaf" key={day} aria-hidden="true">
        {day}
      </span>
      <span>
        <b>
          Day {day} of {season.days.length}
        </b>
        , in {season.by_model ? "model-written" : "scripted"} lines
        {scene && scene.day !== day && <small>On the bench: a scene from day {scene.day}</small>}
      </span>
    </button>
  );
}
