import { FAMILIES } from "../families";
import type { Tables } from "../player/player";
import { useTime } from "./page";
import { Card, Rows } from "./parts";
import { StorageRows, WorkshopRows } from "./Readings";
import { jobRow, serviceRow } from "./rows";
import { SITES, siteName } from "./words";

const HOMES_ONLY = ["kennel", "pips_hut", "robot_dock"];

export function SiteCard({ id, facts }: { id: string; facts: Tables }) {
  const { wall } = useTime();
  const all = [...facts.services.values()];
  const services = all.filter((service) => service.site === id);
  const jobs = [...facts.jobs.values()].filter((job) => job.site === id);
  const hasManyHosts = all.some((service) => service.host !== all[0]?.host);
  const holds = (SITES[id] ?? FAMILIES.cottage).holds;
  return (
    <Card title={siteName(id, facts.buildings.get(id))} subtitle={holds}>
      <Rows rows={services.map((service) => serviceRow(service, wall, hasManyHosts))} />
      {!facts.buildings.has(id) && (
        <p class="note">
          {HOMES_ONLY.includes(id)
            ? "No services live here."
            : "Shuttered: nothing of this family runs on your server."}
        </p>
      )}
      <Rows title="Jobs" rows={jobs.map((job) => jobRow(job, wall))} />
      {id === "workshop" && <WorkshopRows facts={facts} />}
      {id === "storehouse" && <StorageRows facts={facts} />}
    </Card>
  );
}
