/** Every key, with how its sender is getting on. */
import type { DeviceView, KeyRing, KeyView, NewKey, Scope } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { Command } from "../parts";
import { Form, Holder, NameField, Ticket, useAgo, useMaking, useRing } from "./parts";

const SCOPES: Record<Scope, string> = {
  jobs: "pings, job signals and traces",
  alerts: "services, findings and alerts",
  storage: "parity checks and scrubs",
  crew: "a coding agent's hooks",
  workshop: "load and milestones",
  investigator: "the agent that plans",
  executor: "the agent that acts",
  verifier: "the agent that checks",
  view: "looks, and changes nothing",
  owner: "does everything",
};

/** A browser's key is in use for as long as it watches, or as any device that came in by it does. */
function lastUse({ accepted_at, heard_at }: KeyView, devices: DeviceView[]): number {
  const own = accepted_at === null ? null : heard_at;
  return Math.max(own ?? 0, ...devices.map((device) => device.heard_at ?? 0));
}

function Key({ view, ring, reload }: { view: KeyView; ring: KeyRing; reload: () => void }) {
  const ago = useAgo();
  const { name, scope, refusal } = view;
  const isSender = scope !== "view" && scope !== "owner";
  const devices = ring.devices.filter(({ key_name }) => key_name === name);
  const last = isSender ? view.accepted_at : lastUse(view, devices);
  const isFailing = refusal !== null && refusal.at > (view.accepted_at ?? 0);
  const warning = devices.some(({ is_this }) => is_this)
    ? "This device came in by it, and will be signed out."
    : "Whatever uses it stops at once.";
  return (
    <Holder
      name={name}
      tag={scope}
      mood={isFailing ? "bad" : last ? "well" : "quiet"}
      ending={{ verb: "Revoke", warning, url: "api/keys/revoke", body: { name } }}
      onEnded={reload}
    >
      <p>
        {last
          ? `${isSender ? "Last report" : "Last used"} ${ago(last)}.`
          : view.created > ring.since
            ? `Made ${ago(view.created)}. Nothing has come through yet.`
            : `Nothing since the Village started, ${ago(ring.since)}.`}
      </p>
      {refusal && (
        <p class={isFailing ? "problem" : undefined}>
          <b>Refused {ago(refusal.at)}.</b> {refusal.reason} ({refusal.status})
        </p>
      )}
    </Holder>
  );
}

export function KeyList(props: { keys: KeyView[]; ring: KeyRing; reload: () => void }) {
  return (
    <ul class="rows">
      {props.keys.map((view) => (
        <Key key={view.name} view={view} ring={props.ring} reload={props.reload} />
      ))}
    </ul>
  );
}

export function KeysSection() {
  const { value: ring, problem, reload } = useRing();
  const adding = useMaking<NewKey>("api/keys", reload);
  const ago = useAgo();
  if (!ring) return <Problem says={problem} />;
  return (
    <>
      <p>Give each sender a key of its own, and you can see here which has gone quiet.</p>
      <Problem says={problem} />
      {ring.stranger_at !== null && (
        <p class="stranger">
          Something tried a key that is unknown or revoked {ago(ring.stranger_at)}.
        </p>
      )}
      <KeyList keys={ring.keys} ring={ring} reload={reload} />
      <h3>A new key</h3>
      {adding.made ? (
        <Ticket label="Your new key" onDone={adding.putAway}>
          <p>Copy it now. Only its hash is kept, so it cannot be shown again.</p>
          <Command text={adding.made.key} />
        </Ticket>
      ) : (
        <Form onSend={adding.make}>
          <NameField example="nas-cron" />
          <label class="field">
            Scope
            <select name="scope">
              {Object.entries(SCOPES).map(([scope, what]) => (
                <option key={scope} value={scope}>
                  {scope}: {what}
                </option>
              ))}
            </select>
          </label>
          <Problem says={adding.problem} />
          <button type="submit" class="button">
            Make the key
          </button>
        </Form>
      )}
    </>
  );
}
