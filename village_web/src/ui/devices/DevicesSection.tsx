/** Pairing a device, and those that are signed in. */
import type { DeviceView, Pairing } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { post } from "../desk/requests";
import { useTime } from "../page";
import { Command } from "../parts";
import { duration } from "../words";
import { AddressField, Form, Holder, QrCode, Ticket, useAgo, useMaking, useRing } from "./parts";

const WATCH_EVERY_MS = 1_500;

function Invitation({ pairing, onDone }: { pairing: Pairing; onDone: () => void }) {
  // Its own reading, since any earlier one knows nothing of this pairing.
  const ring = useRing(WATCH_EVERY_MS).value;
  const left = pairing.expires - useTime().wall;
  const [hasLink, hasCode] = [ring?.link_is_unused ?? true, ring?.code_is_unused ?? true];
  const { code, link } = pairing;
  return (
    <Ticket label="Pairing" onDone={onDone}>
      <div class="halves">
        <div class={hasLink ? undefined : "used-up"}>
          <QrCode link={link} />
          <p>{hasLink ? "Scan it with the camera." : "This link is used up."}</p>
        </div>
        <div class={hasCode ? undefined : "used-up"}>
          <b class="code">{`${code.slice(0, 4)}-${code.slice(4)}`}</b>
          <p>
            {hasCode
              ? "Or type this. A Home Screen app signs in apart from Safari, so keep it for that."
              : "This code is used up."}
          </p>
        </div>
      </div>
      {hasLink && <Command text={link.url} />}
      <p class="note">
        {left > 0 ? `Each works once, for another ${duration(left)}.` : "The time is up."} Done
        withdraws them.
      </p>
    </Ticket>
  );
}

function Device({ device, reload }: { device: DeviceView; reload: () => void }) {
  const ago = useAgo();
  const { id, name, scope, key_name, heard_at, is_this } = device;
  const warning = is_this ? "You will need a key or a code to come back." : "Its island stops.";
  return (
    <Holder
      name={name}
      tag={scope}
      mood={heard_at ? "well" : "quiet"}
      ending={{ verb: "Sign out", warning, url: `api/devices/${id}/revoke` }}
      onEnded={reload}
    >
      <p>
        {is_this ? <b>This device. </b> : heard_at && `Seen ${ago(heard_at)}. `}
        Signed in {ago(device.signed_in_at)}
        {key_name && `, under the key “${key_name}”`}.
      </p>
    </Holder>
  );
}

export function DevicesSection() {
  const { value: ring, problem, reload } = useRing();
  const pairing = useMaking<Pairing>("api/pairing", reload);
  if (!ring) return <Problem says={problem} />;
  return (
    <>
      <h3>Pair a phone or another browser</h3>
      {pairing.made ? (
        <Invitation
          pairing={pairing.made}
          onDone={() => post("api/pairing/revoke").then(pairing.putAway).then(reload)}
        />
      ) : (
        <Form onSend={pairing.make}>
          <AddressField ring={ring} />
          <Problem says={pairing.problem} />
          <div class="either">
            <button type="submit" class="button" name="scope" value="view">
              Pair to view only
            </button>
            <button type="submit" class="button plain" name="scope" value="owner">
              Pair as the owner
            </button>
          </div>
        </Form>
      )}
      <h3>Signed in</h3>
      <Problem says={problem} />
      <ul class="rows">
        {ring.devices.map((device) => (
          <Device key={device.id} device={device} reload={reload} />
        ))}
      </ul>
      {ring.proxy_header && (
        <p class="note">
          Your proxy also signs people in, by <code>{ring.proxy_header}</code>. They are not listed.
        </p>
      )}
    </>
  );
}
