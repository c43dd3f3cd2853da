/** Where the island is, and the day's sun there. */
import type { City } from "../../wire.gen";
import { Form, type Typed } from "./Form";
import { type Props, withSheet } from "./saving";

const WIDTH = 480;
const HORIZON = 104;
/** The sun's centre is this far down when its rim touches the horizon. */
const SUNRISE = -0.83;

const clock = (hours: number) =>
  new Date(Math.round(hours * 60) * 60_000).toISOString().slice(11, 16);

function dayInWords(heights: number[]): string {
  const crossings = heights.slice(1).flatMap((after, index) => {
    const before = heights[index] as number;
    if (before < SUNRISE === after < SUNRISE) return [];
    const at = (index + (SUNRISE - before) / (after - before)) / 2;
    return `${after > before ? "rises" : "sets"} at about ${clock(at)}`;
  });
  const allDay = (heights[0] as number) > 0 ? "does not set" : "does not rise";
  return `Today the sun ${crossings.join(" and ") || allDay}, by the server's clock.`;
}

function Sun({ heights }: { heights: number[] }) {
  const highest = Math.max(...heights);
  const scale = 80 / Math.max(30, highest);
  const x = (index: number) => (index * WIDTH) / (heights.length - 1);
  const y = (height: number) => HORIZON - height * scale;
  return (
    <figure class="sun-path">
      <svg viewBox={`0 0 ${WIDTH} 130`} aria-hidden="true">
        <polyline points={heights.map((height, index) => `${x(index)},${y(height)}`).join(" ")} />
        <circle cx={x(heights.indexOf(highest))} cy={y(highest)} r="13" />
        <path class="alps" d="M0 106 34 78l22 16 30-26 44 38h216l40-32 24 16 32-22 38 32v30H0z" />
        <path class="meadow" d="M0 104q70-9 140 0t170-1 170 1v26H0z" />
      </svg>
      <figcaption class="note">{dayInWords(heights)}</figcaption>
    </figure>
  );
}

const townOf = ({ name }: City) => (name.split("/").at(-1) as string).replaceAll("_", " ");

function Cities({ sheet, type }: Props & { type: (typed: Typed) => void }) {
  function pick(name: string) {
    const city = sheet.cities.find((each) => each.name === name);
    type({
      latitude: city?.latitude.toFixed(1) ?? "",
      longitude: city?.longitude.toFixed(1) ?? "",
    });
  }
  return (
    <label class="entry">
      <span>Fill in from a city nearby</span>
      <select onChange={(event) => pick(event.currentTarget.value)}>
        <option hidden>Choose…</option>
        <option value="">None: go by the time zone</option>
        {sheet.cities
          .toSorted((a, b) => townOf(a).localeCompare(townOf(b)))
          .map((city) => (
            <option key={city.name} value={city.name}>
              {townOf(city)}, {city.name.split("/")[0]}
            </option>
          ))}
      </select>
    </label>
  );
}

export const PlaceSection = withSheet(({ sheet }) => {
  const { latitude, longitude, locks } = sheet;
  const usual = sheet.zone_has_city ? "that of the time zone's city" : "Bavaria's";
  return (
    <>
      <Sun heights={sheet.sun_heights} />
      <p>
        {latitude === null ? `No place is set, so the sky is ${usual}. ` : ""}
        Viewers get only the angles of sun and moon, for a place rounded to half a degree.
      </p>
      <Form
        sheet={sheet}
        above={(type) =>
          !locks.latitude && !locks.longitude && <Cities sheet={sheet} type={type} />
        }
        fields={[
          {
            key: "latitude",
            label: "Latitude",
            value: latitude,
            kind: "degrees",
            hint: "South is negative.",
            isHalf: true,
          },
          {
            key: "longitude",
            label: "Longitude",
            value: longitude,
            kind: "degrees",
            hint: "West is negative.",
            isHalf: true,
          },
        ]}
      />
    </>
  );
});
