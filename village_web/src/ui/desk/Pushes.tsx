/** Whether the owner's phone can be reached, and a way to try. */
import { useState } from "preact/hooks";
import type { PushStatus } from "../../wire.gen";
import { useTime } from "../page";
import { open } from "../parts";
import { counted, duration } from "../words";
import { post, useReading } from "./requests";

export function LastPush({ status }: { status: PushStatus }) {
  const { wall } = useTime();
  const { last_push, waiting, next_try } = status;
  const next = next_try === null ? "" : duration(next_try - wall);
  return (
    <>
      <p role="status" class={last_push?.problem ? "problem" : undefined}>
        {!last_push && "None has been sent yet."}
        {last_push?.problem && `The last push failed. ${last_push.problem}`}
        {last_push && !last_push.problem && "The last push was sent."}
      </p>
      <p class="note">
        <span aria-live="off">
          {last_push && `That was ${duration(wall - last_push.at)} ago. `}
        </span>
        {waiting > 0 && `${counted(waiting, "case")} to send, in ${next}.`}
      </p>
      {!status.has_links && <p class="note">They have no link until you give one.</p>}
    </>
  );
}

export function SendTest({ reload }: { reload: () => void }) {
  const [isSending, setSending] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  async function send() {
    if (isSending) return;
    setSending(true);
    setProblem((await post("api/pushes/test")).problem);
    setSending(false);
    reload();
  }
  return (
    <>
      <button type="button" class="button plain" onClick={send}>
        {isSending ? "Sending…" : "Send test"}
      </button>
      {problem && <p class="problem">{problem}</p>}
    </>
  );
}

export function LastHeartbeat({ status }: { status: PushStatus }) {
  const { wall } = useTime();
  const beat = status.last_heartbeat;
  return (
    <>
      {beat?.problem && <p class="problem">The last heartbeat failed. {beat.problem}</p>}
      {beat && !beat.problem && (
        <p class="note">The heartbeat went out {duration(wall - beat.at)} ago.</p>
      )}
    </>
  );
}

const showSettings = () => open({ kind: "settings", section: "pushes" });

export function Pushes() {
  const { value: status, reload } = useReading<PushStatus>("api/pushes");
  if (!status) return null;
  const beat = status.last_heartbeat;
  const fault = status.last_push?.problem ? "failing" : beat?.problem && "heartbeat failing";
  return (
    <details>
      <summary>
        Pushes{" "}
        <span class={fault ? "problem" : "note"}>{fault || (status.is_set_up ? "on" : "off")}</span>
      </summary>
      {status.is_set_up ? (
        <>
          <LastPush status={status} />
          <SendTest reload={reload} />
        </>
      ) : (
        <p>The Village can call your phone through ntfy.</p>
      )}
      <button type="button" class="quiet-button" onClick={showSettings}>
        {status.is_set_up ? "Change them in Settings" : "Set them up in Settings"}
      </button>
      <LastHeartbeat status={status} />
    </details>
  );
}
