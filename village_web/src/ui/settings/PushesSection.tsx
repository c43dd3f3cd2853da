/** Where pushes and the heartbeat go. A secret that is saved never comes back to the page. */
import type { PushStatus } from "../../wire.gen";
import { LastHeartbeat, LastPush, SendTest } from "../desk/Pushes";
import { useReading } from "../desk/requests";
import { Form } from "./Form";
import { withSheet } from "./saving";

function newTopic(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  const letters = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"));
  return `https://ntfy.sh/village-${letters.join("")}`;
}

export const PushesSection = withSheet(({ sheet }) => {
  const { value: status, reload } = useReading<PushStatus>("api/pushes", sheet.version);
  return (
    <>
      {status?.is_set_up ? (
        <div class="slip">
          <LastPush status={status} />
          <SendTest reload={reload} />
        </div>
      ) : (
        <p>When a case needs you, Less can call your phone through the ntfy app.</p>
      )}
      <Form
        sheet={sheet}
        fields={[
          {
            key: "ntfy",
            label: "ntfy topic",
            kept: sheet.ntfy,
            example: "https://ntfy.sh/a-long-secret-topic",
            offer: { label: "Make one up", value: newTopic },
            hint: sheet.ntfy
              ? "It is set, and never shown again. Type another to replace it."
              : "Subscribe to it in the app before you save, since it is never shown again.",
          },
          {
            key: "ntfy_token",
            label: "Access token",
            kept: sheet.has_ntfy_token && "••••••••",
            hint: "Only for a protected topic. It is forgotten if the topic's server changes.",
          },
          {
            key: "public_url",
            label: "Link in each push",
            value: sheet.public_url,
            offer: { label: "Use this page", value: () => new URL(".", location.href).href },
            hint: "The Village's address as your phone reaches it.",
          },
          {
            key: "heartbeat",
            label: "Heartbeat",
            kept: sheet.heartbeat,
            example: "https://hc-ping.com/your-check",
            hint: "Fetched every minute, so that something else notices if the Village dies.",
          },
        ]}
      />
      {status && <LastHeartbeat status={status} />}
    </>
  );
});
