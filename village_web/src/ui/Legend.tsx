/** The key to the colours of the pulses on the wires. */

import { FAMILIES } from "../families";
import type { Tables } from "../player/player";
import { exploded } from "../selection";
import { usePage } from "./page";
import "./legend.css";

const css = (color: number) => `#${color.toString(16).padStart(6, "0")}`;

export function Legend({ facts }: { facts: Tables }) {
  const { feed } = usePage();
  const buildings = [...facts.buildings.values()];
  if (buildings.length === 0) return null;
  const measured = buildings.filter(({ traffic }) => traffic !== null);
  const hasData = measured.length > 0 && feed.link.value !== "offline";
  const families = Object.entries(FAMILIES).filter(([family]) =>
    buildings.some(({ building }) => building === family),
  );
  // On a small screen it would cover the very cables that it explains.
  const hasRoom = innerWidth > 1000 && innerHeight > 600;
  return (
    <details class="legend" open={exploded.value && hasRoom}>
      <summary>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d="M3 5v15M21 5v15M3 7q9 10 18 0" />
          {hasData && <circle cx="12" cy="12" r="3" />}
        </svg>
        {hasData ? "Traffic" : "No traffic data"}
      </summary>
      <ul>
        {families.map(([family, { inLegend, color }]) => (
          <li key={family}>
            <span class="bead" style={{ background: css(color) }} aria-hidden="true" />
            {inLegend}
            {hasData && !measured.some(({ building }) => building === family) && (
              <small>no data</small>
            )}
          </li>
        ))}
      </ul>
      <p>
        {hasData
          ? "The more pulses, the more traffic."
          : "Nothing is measured just now, so no pulses run."}
      </p>
    </details>
  );
}
