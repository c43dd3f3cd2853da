/** Links for a wall display, and for a frame in a dashboard. */
import { isApp } from "../../app/install";
import type { Link } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { Command } from "../parts";
import { KeyList } from "./KeysSection";
import { AddressField, Form, NameField, QrCode, Ticket, useMaking, useRing } from "./parts";

function NewLink({ link, onDone }: { link: Link; onDone: () => void }) {
  const framed = link.url.replace("?wall", "?wall&dim=off");
  return (
    <Ticket label="Your wall link" onDone={onDone}>
      <div class="halves">
        <QrCode link={link} />
        <p>
          Make this the display's start page. It cannot be shown again, and whoever has it can watch
          until you revoke it.
        </p>
      </div>
      <Command text={link.url} />
      <details>
        <summary>For Homepage</summary>
        <Command text={`widget:\n  type: iframe\n  src: "${framed}"\n  classes: h-96`} />
      </details>
      <details>
        <summary>For Home Assistant</summary>
        <Command text={`type: iframe\nurl: "${framed}"\naspect_ratio: "16:9"`} />
      </details>
    </Ticket>
  );
}

export function WallSection() {
  const { value: ring, problem, reload } = useRing();
  const adding = useMaking<Link>("api/walls", reload);
  if (!ring) return <Problem says={problem} />;
  const viewers = ring.keys.filter(({ scope }) => scope === "view");
  return (
    <>
      <p>
        The camera follows the action, with no controls. What needs you and how fresh the news is
        stay in view, and it dims from 22:00 to 07:00. {!isApp && <a href="?wall">Try it here.</a>}
      </p>
      {adding.made ? (
        <NewLink link={adding.made} onDone={adding.putAway} />
      ) : (
        <Form onSend={adding.make}>
          <NameField example="kitchen tablet" />
          <AddressField ring={ring} />
          <Problem says={adding.problem} />
          <button type="submit" class="button">
            Make a view-only link
          </button>
        </Form>
      )}
      {viewers.length > 0 && <h3>Links and view keys</h3>}
      <KeyList keys={viewers} ring={ring} reload={reload} />
      <h3>In a dashboard</h3>
      {ring.embedders.length > 0 ? (
        <p>These may show a wall link in a frame: {ring.embedders.join(", ")}.</p>
      ) : (
        <>
          <p>
            No other page may frame the Village. Name your dashboard at the top of village.toml, and
            restart:
          </p>
          <Command text={'embed = ["http://homeassistant.local:8123"]'} />
        </>
      )}
    </>
  );
}
