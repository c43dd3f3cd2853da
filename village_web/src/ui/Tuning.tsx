/** The panel that `?debug` shows. */
import { TapeFeed } from "../feeds/tape";
import type { Theatre } from "../view/theatre";
import type { Shot } from "../wire.gen";
import { usePage, useTime } from "./page";

/** What the director chose this shot from. */
function Candidates({ shot }: { shot: Shot }) {
  return (
    <table aria-label="Candidates">
      <caption>
        Shot {shot.id} · {shot.kind} · {shot.move}
      </caption>
      {shot.candidates.map(({ kind, subject, score }, place) => (
        <tr key={place}>
          <td>{kind}</td>
          <td>{subject}</td>
          <td>{score.toFixed(1)}</td>
        </tr>
      ))}
    </table>
  );
}

export function Tuning({ theatre }: { theatre: Theatre }) {
  const { feed } = usePage();
  const { stage } = useTime();
  const { calls, triangles } = theatre.projector.renderer.info.render;
  const { sky, hour, effects } = theatre.frame;
  const shot = theatre.operator.shot.value;
  async function seek(event: Event) {
    if (feed instanceof TapeFeed)
      await feed.seek((event.currentTarget as HTMLInputElement).valueAsNumber);
    theatre.redraw();
  }
  return (
    <aside class="tuning" aria-label="Tuning">
      <p>
        {calls} calls · {triangles.toLocaleString("en")} triangles · {theatre.scriptMs.toFixed(1)}{" "}
        ms · {theatre.troupe.members.size} actors
      </p>
      <p>
        Hour {hour.toFixed(1)} · {sky.phase.replace("_", " ")} · sun {sky.sunAltitude.toFixed(1)}° ·{" "}
        {effects.size} effects
      </p>
      {shot && <Candidates shot={shot} />}
      {feed instanceof TapeFeed && (
        <label>
          Tape {stage.toFixed(1)} s
          <input
            type="range"
            min={0}
            max={feed.length - 1}
            step={0.1}
            value={stage}
            onInput={seek}
          />
        </label>
      )}
    </aside>
  );
}
