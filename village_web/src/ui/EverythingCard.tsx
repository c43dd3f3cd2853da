import { LiveFeed } from "../feeds/live";
import { signOut } from "../feeds/session";
import type { Tables } from "../player/player";
import { usePage, useTime } from "./page";
import { Card, type Row, Rows } from "./parts";
import { StorageRows, WorkshopRows } from "./Readings";
import { caseRow, jobRow, serviceRow, sourceRow } from "./rows";
import { troublesIn } from "./troubles";
import { counted, siteName } from "./words";

/** The whole island as lists, which is also the way round it by keyboard. */
export function EverythingCard({ facts }: { facts: Tables }) {
  const { player, feed } = usePage();
  const { wall } = useTime();
  const buildings = [...facts.buildings.values()].map(
    (view): Row => ({
      id: view.id,
      name: siteName(view.id, view),
      state: view.state,
      detail:
        view.state === "unknown"
          ? counted(view.services, "service")
          : view.services
            ? `${view.running} of ${view.services} running`
            : "",
      opens: { kind: "site", id: view.id },
    }),
  );
  const troubles = troublesIn(facts, wall).map(
    ({ key, name, says, mood, opens }): Row => ({
      id: key,
      name,
      says,
      state: mood === "bad" ? "failed" : mood === "warning" ? "waiting" : "unknown",
      detail: "",
      ...(opens.kind === "everything" ? {} : { opens }),
    }),
  );
  const hasManyHosts = new Set([...facts.services.values()].map(({ host }) => host)).size > 1;
  const services = [...facts.services.values()].map(
    (view): Row => ({
      ...serviceRow(view, wall, hasManyHosts),
      opens: { kind: "site", id: view.site },
    }),
  );
  const sources = [...facts.sources.values()].map((source) => sourceRow(source, wall));
  return (
    <Card title="The whole village">
      {buildings.length +
        facts.jobs.size +
        facts.crew.size +
        facts.storage.size +
        sources.length ===
        0 && <p>Nothing is connected yet.</p>}
      <Rows title="Wrong or waiting" rows={troubles} />
      <Rows title="Cases" rows={[...facts.cases.values()].map((item) => caseRow(item, wall))} />
      <Rows title="Buildings" rows={buildings} />
      <Rows title="Jobs" rows={[...facts.jobs.values()].map((job) => jobRow(job, wall))} />
      <StorageRows facts={facts} />
      <WorkshopRows facts={facts} />
      <Rows title="Sources" rows={sources} />
      <Rows title="Services" rows={services} />
      {feed instanceof LiveFeed && !player.demo.value && (
        <button
          type="button"
          class="quiet-button"
          onClick={() => signOut().then(() => location.reload())}
        >
          Sign out
        </button>
      )}
    </Card>
  );
}
