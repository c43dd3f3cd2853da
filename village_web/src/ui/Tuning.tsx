/** The panel that `?debug` shows. */
import { TapeFeed } from "../feeds/tape";
import type { Theatre } from "../view/theatre";
import { usePage, useTime } from "./page";

export function Tuning({ theatre }: { theatre: Theatre }) {
  const { player, feed } = usePage();
  const { stage } = useTime();
  const { calls, triangles } = theatre.renderer.info.render;
  const hour = theatre.hourOverride ?? player.hourAt(stage);
  const slid = (use: (value: number) => unknown) => async (event: Event) => {
    await use((event.currentTarget as HTMLInputElement).valueAsNumber);
    theatre.redraw();
  };
  return (
    <aside class="tuning" aria-label="Tuning">
      <p>
        {calls} calls · {triangles.toLocaleString("en")} triangles · {theatre.troupe.members.size}{" "}
        actors
      </p>
      <label>
        Hour {hour.toFixed(1)}
        <input
          type="range"
          min={0}
          max={23.9}
          step={0.1}
          value={hour}
          onInput={slid((value) => Object.assign(theatre, { hourOverride: value }))}
        />
      </label>
      {feed instanceof TapeFeed && (
        <label>
          Tape {stage.toFixed(1)} s
          <input
            type="range"
            min={0}
            max={feed.length - 1}
            step={0.1}
            value={stage}
            onInput={slid((value) => feed.seek(value))}
          />
        </label>
      )}
    </aside>
  );
}
