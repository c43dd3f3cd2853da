/** Who does which job, and which building a service gets. A choice is saved as it is made. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { portraitUrl } from "../../figures/felt/portraits";
import { BUILDINGS, type Building, type Named, RESIDENTS, type Resident } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { nameOf } from "../story/people";
import { Tabs } from "../story/Tabs";
import { siteName } from "../words";
import { kindsOf, type LineProps, Roll } from "./Roll";
import { Locked, useSaving, withSheet } from "./saving";

const whoIs = (resident: Resident | "robot") =>
  resident === "robot" ? "A robot" : nameOf(resident);

function Choice(
  props: LineProps & {
    setting: "residents" | "buildings";
    label: string;
    chosen: string | null;
    /** What the Village picks by itself, where that is known. */
    usual: string | false;
    choices: [string, string][];
    detail: string;
    children?: ComponentChildren;
  },
) {
  const { sheet, named, setting, chosen, usual } = props;
  const { save, status, problem } = useSaving();
  const [picked, setPicked] = useState<string | null>(null);
  async function choose(value: string) {
    setPicked(value);
    await save({ [setting]: { [named.name]: value || null } });
    setPicked((now) => (now === value ? null : now));
  }
  return (
    <li class="choice">
      {props.children}
      <span class="name path">
        {named.name}
        <small role="status">{status || props.detail}</small>
      </span>
      <select
        aria-label={props.label}
        class={chosen ? "chosen" : undefined}
        value={picked ?? chosen ?? ""}
        disabled={setting in sheet.locks}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        <optgroup label="The Village's choice">
          <option value="">{(!chosen && usual) || "As usual"}</option>
        </optgroup>
        <optgroup label="Your choice">
          {props.choices.map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </optgroup>
      </select>
      <Problem says={problem} />
    </li>
  );
}

const isJob = ({ kinds }: Named) => kinds.includes("job");
const shownAs = ({ name, shown }: Named) => (name === shown ? "" : `shown as ${shown}`);

function Job({ sheet, named }: LineProps) {
  const who = named.chosen_resident ?? named.resident ?? "robot";
  return (
    <Choice
      sheet={sheet}
      named={named}
      setting="residents"
      label={`Who does ${named.name}`}
      chosen={named.chosen_resident}
      usual={isJob(named) && whoIs(who)}
      choices={[...RESIDENTS, "robot" as const].map((each) => [each, whoIs(each)])}
      detail={isJob(named) ? shownAs(named) : "no such job just now"}
    >
      <img class="face" src={portraitUrl(who === "robot" ? "worker" : who)} alt="" />
    </Choice>
  );
}

function Service({ sheet, named }: LineProps) {
  const { buildings } = named;
  return (
    <Choice
      sheet={sheet}
      named={named}
      setting="buildings"
      label={`Building of ${named.name}`}
      chosen={named.chosen_building}
      usual={buildings.length === 1 && siteName(buildings[0] as Building)}
      choices={BUILDINGS.map((building) => [building, siteName(building)])}
      detail={[kindsOf(named), shownAs(named)].filter(Boolean).join(", ")}
    />
  );
}

export const CastingSection = withSheet(({ sheet }) => (
  <Tabs
    tabs={{
      Jobs: (
        <>
          <p class="note">A job finds its animal by the words in its name, unless you choose.</p>
          <Locked by={sheet.locks.residents} />
          <Roll
            key="jobs"
            sheet={sheet}
            what="job"
            belongs={isJob}
            isChosen={(named) => named.chosen_resident !== null}
            Line={Job}
          />
        </>
      ),
      Buildings: (
        <>
          <p class="note">A choice for a Compose project moves all its containers together.</p>
          <Locked by={sheet.locks.buildings} />
          <Roll
            key="services"
            sheet={sheet}
            what="service"
            belongs={(named) => named.buildings.length > 0}
            isChosen={(named) => named.chosen_building !== null}
            Line={Service}
          />
        </>
      ),
    }}
  />
));
