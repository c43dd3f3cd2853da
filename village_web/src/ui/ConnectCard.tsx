import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { addressWithDemo } from "../options";
import { Card, Command } from "./parts";

const PROXY = [
  "docker run -d --name socket-proxy --restart unless-stopped",
  '--user "65534:$(stat -c %g /var/run/docker.sock)"',
  "-v /var/run/docker.sock:/var/run/docker.sock:ro",
  "-p 127.0.0.1:2375:2375 wollomatic/socket-proxy:1",
  "-listenip=0.0.0.0 -allowfrom=0.0.0.0/0",
  "-allowGET='(/v1\\.[0-9]+)?/(_ping|events|containers/(json|[0-9a-f]+/stats))'",
].join(" ");

function Way(props: { title: string; open?: boolean; children: ComponentChildren }) {
  const [startsOpen] = useState(props.open ?? false); // The first signal must not fold it away.
  return (
    <details name="way" open={startsOpen}>
      <summary>{props.title}</summary>
      {props.children}
    </details>
  );
}

export function ConnectCard({ isFirstRun }: { isFirstRun: boolean }) {
  const url = new URL(".", location.href).href.replace(/\/$/, "");
  const key = (name: string, scope: string) =>
    `export VILLAGE_KEY=$(village key add ${name} --scope ${scope})`;
  return (
    <Card
      title={isFirstRun ? "All quiet so far" : "Connect more"}
      subtitle={isFirstRun ? "Nothing is connected, so nobody is working." : undefined}
    >
      <Way title="Containers become buildings" open={isFirstRun}>
        <p>Start a proxy that lets the Village list containers, and do nothing else:</p>
        <Command text={PROXY} />
        <p>
          Then <a href="#settings=sources">add it in Settings</a> as tcp://127.0.0.1:2375. Podman
          works too.
        </p>
      </Way>
      <Way title="Jobs send animals to work">
        <p>Make a key, then put the Village in front of any command:</p>
        <Command
          text={`export VILLAGE_URL=${url}\n${key("jobs", "jobs")}\nvillage run nightly-backup -- sleep 60`}
        />
      </Way>
      <Way title="Anything that pings Healthchecks">
        <p>Give borgmatic, runitor or curl this ping address. A new name becomes a new job.</p>
        <Command
          text={`${key("pings", "jobs")}\ncurl ${url}/ping/$VILLAGE_KEY/mail-digest/start\ncurl ${url}/ping/$VILLAGE_KEY/mail-digest`}
        />
      </Way>
      <Way title="Coding agents become gnomes">
        <p>Where Claude Code runs (for Codex, add “codex” after “install”):</p>
        <Command text={`export VILLAGE_URL=${url}\n${key("crew", "crew")}\nvillage hook install`} />
      </Way>
      <Way title="Hermes Agent">
        <p>
          Your own Hermes home is read if it is there.{" "}
          <a href="#settings=sources">Add any other in Settings</a>.
        </p>
      </Way>
      <Way title="Parity checks and scrubs">
        <p>This machine's /proc/mdstat is read if it is there. Send any other every few minutes:</p>
        <Command
          text={`export VILLAGE_URL=${url}\n${key("storage", "storage")}\nzpool status tank | village report storage tank`}
        />
      </Way>
      <Way title="Any other service">
        <p>Report its state at least every 15 minutes:</p>
        <Command
          text={`${key("services", "alerts")}\ncurl ${url}/api/signals \\\n  -H "Authorization: Bearer $VILLAGE_KEY" \\\n  -d '{"kind":"service","name":"nas","state":"up","building":"storehouse"}'`}
        />
      </Way>
      <p class="note">If the Village was started with --data, give village key the same folder.</p>
      <a class="button" href={addressWithDemo(true)}>
        Watch the demo
      </a>
    </Card>
  );
}
