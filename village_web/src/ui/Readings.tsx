/** The lists that belong to one building each. */
import type { Tables } from "../player/player";
import { useTime } from "./page";
import { Rows } from "./parts";
import { crewRow, machineRow, milestoneRow, storageRow } from "./rows";

const MILESTONES_SHOWN = 6;

export function WorkshopRows({ facts }: { facts: Tables }) {
  const { wall } = useTime();
  const lately = [...facts.milestones.values()]
    .sort((a, b) => Number(b.id) - Number(a.id))
    .slice(0, MILESTONES_SHOWN);
  return (
    <>
      <Rows title="Crew" rows={[...facts.crew.values()].map((agent) => crewRow(agent, wall))} />
      <Rows title="Machines" rows={[...facts.machines.values()].map((m) => machineRow(m, wall))} />
      <Rows title="Lately" inOrder rows={lately.map((each) => milestoneRow(each, wall))} />
    </>
  );
}

export function StorageRows({ facts }: { facts: Tables }) {
  const { wall } = useTime();
  const rows = [...facts.storage.values()].map((array) => storageRow(array, wall));
  return <Rows title="Parity checks" rows={rows} />;
}
