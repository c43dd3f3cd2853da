/** What the sections on keys, devices and walls share. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { KeyRing, Link } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { post, useReading } from "../desk/requests";
import { useTime } from "../page";
import { Dot } from "../parts";
import { duration, type Mood } from "../words";
import "./devices.css";

export const useRing = (everyMs?: number) => useReading<KeyRing>("api/keys", null, everyMs);

export function useAgo(): (at: number) => string {
  const { wall } = useTime();
  return (at) => `${duration(wall - at)} ago`;
}

/** A request for something that is shown once, and then put away. */
export function useMaking<Made>(url: string, onMade: () => void) {
  const [made, setMade] = useState<Made | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  async function make(body: object) {
    const answer = await post<Made>(url, body);
    setMade(answer.value);
    setProblem(answer.problem);
    onMade();
  }
  return { made, problem, make, putAway: () => setMade(null) };
}

/** Submits what the form's named fields hold. */
export function Form(props: { onSend: (fields: object) => void; children: ComponentChildren }) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement, event.submitter);
    props.onSend(Object.fromEntries([...fields].map(([name, text]) => [name, `${text}`.trim()])));
  }
  return (
    <form class="asking" onSubmit={submit}>
      {props.children}
    </form>
  );
}

export const NameField = ({ example }: { example: string }) => (
  <label class="field">
    Name
    <input name="name" required maxLength={64} placeholder={example} autocomplete="off" />
  </label>
);

const isLoopback = (address: string) => /^https?:\/\/(localhost|127\.|\[::1\])/.test(address);

/** Where the other device will find the Village, which is not always where this one does. */
export function AddressField({ ring }: { ring: KeyRing }) {
  const [address, setAddress] = useState(ring.public_url ?? new URL(".", location.href).href);
  return (
    <>
      <label class="field">
        Address
        <input
          name="address"
          type="url"
          required
          value={address}
          onInput={(event) => setAddress(event.currentTarget.value)}
        />
      </label>
      {isLoopback(address) && (
        <p class="note">
          No other device can open this address. Give the server's name on your network, and start
          the Village with <code>--host 0.0.0.0</code> or behind a proxy.
        </p>
      )}
    </>
  );
}

/** Scanners need four light squares all round. */
const MARGIN = 4;

export function QrCode({ link }: { link: Link }) {
  const runs = link.qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  const side = link.qr.length + 2 * MARGIN;
  return (
    <svg class="qr" viewBox={`${-MARGIN} ${-MARGIN} ${side} ${side}`} role="img">
      <title>QR code</title>
      <path d={runs.join("")} />
    </svg>
  );
}

/** Something just made, which cannot be shown again. */
export function Ticket(props: { label: string; onDone: () => void; children: ComponentChildren }) {
  return (
    <section class="ticket" aria-label={props.label} data-keep tabIndex={-1} ref={takeFocus}>
      {props.children}
      <button type="button" class="button plain" onClick={props.onDone}>
        Done
      </button>
    </section>
  );
}

function takeFocus(element: HTMLElement | null) {
  element?.focus();
  // On a low screen the top matters most, since a QR code that is cut cannot be scanned.
  element?.firstElementChild?.scrollIntoView({ block: "nearest" });
}

interface HolderProps {
  name: string;
  tag: string;
  mood: Mood;
  /** What its button says, and what the owner is told before the second press. */
  ending: { verb: string; warning: string; url: string; body?: object };
  onEnded: () => void;
  children: ComponentChildren;
}

/** A key or a device, in a list. */
export function Holder({ name, tag, mood, ending, onEnded, children }: HolderProps) {
  const [isAsking, setIsAsking] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  async function end() {
    setProblem((await post(ending.url, ending.body)).problem);
    onEnded();
  }
  return (
    <li class="holder">
      <Dot mood={mood} />
      <p>
        <b>{name}</b> <span class="scope">{tag}</span>
      </p>
      <button
        type="button"
        class="quiet-button"
        aria-label={`${isAsking ? "Keep" : ending.verb} ${name}`}
        onClick={() => setIsAsking(!isAsking)}
      >
        {isAsking ? "Keep" : ending.verb}
      </button>
      <div class="lines">
        {children}
        {isAsking && (
          <p class="sure">
            {ending.warning}
            <button type="button" class="button" onClick={end}>
              {ending.verb} now
            </button>
          </p>
        )}
        <Problem says={problem} />
      </div>
    </li>
  );
}
