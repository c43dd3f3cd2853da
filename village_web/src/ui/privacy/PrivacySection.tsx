/** Where your data goes: what comes in, what goes out, and the proof of it. */
import type { DataAccount, SentPrompt, SourceAccount } from "../../wire.gen";
import { Problem } from "../desk/Problem";
import { useReading } from "../desk/requests";
import { useTime } from "../page";
import { Tabs } from "../story/Tabs";
import { counted, duration } from "../words";
import { LiveBytes } from "./LiveBytes";
import "./privacy.css";

function Source({ source: { title, signals, dropped } }: { source: SourceAccount }) {
  const names = new Set(signals.flatMap(({ fields }) => fields.map(({ name }) => name)));
  return (
    <details class="account">
      <summary>
        {title} <span class="note">{counted(names.size, "field")}</span>
      </summary>
      <p class="dropped">
        <b>Dropped.</b> {dropped}
      </p>
      {signals.map(({ kind, fields }) => (
        <table key={kind}>
          <caption>
            Kept as <code>{kind}</code>
          </caption>
          <tbody>
            {fields.map(({ name, holds }) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{holds}</td>
              </tr>
            ))}
            {fields.length === 0 && (
              <tr>
                <td>Only when it happened</td>
              </tr>
            )}
          </tbody>
        </table>
      ))}
    </details>
  );
}

const Kept = ({ sources }: DataAccount) => (
  <>
    <p>
      Whatever arrives is cut down to these fields, at the door. The only text among them is a name,
      and one that looks like an address, a path or a key is swapped for an alias.
    </p>
    <div>
      {sources.map((source) => (
        <Source key={source.title} source={source} />
      ))}
    </div>
  </>
);

const Contacts = ({ contacts }: DataAccount) => (
  <>
    <p>
      {contacts.length === 0
        ? "This Village contacts no address at all."
        : "This Village contacts these addresses, and no other."}{" "}
      The page loads nothing from elsewhere.
    </p>
    {contacts.map(({ name, address, gets }) => (
      <div class="contact" key={name}>
        <b>{name}</b>
        <code>{address}</code>
        <span class="note">{gets}</span>
      </div>
    ))}
  </>
);

function Prompt({ prompt }: { prompt: SentPrompt }) {
  const { wall } = useTime();
  return (
    <>
      <p>
        The last prompt, word for word. It was put to the model {duration(wall - prompt.at)} ago.
      </p>
      <h3>The rules</h3>
      <p class="letter">{prompt.system}</p>
      <h3>The request</h3>
      <p class="letter">{prompt.user}</p>
      <details>
        <summary>The form that the reply must take</summary>
        <p class="letter">
          <code>{prompt.form}</code>
        </p>
      </details>
    </>
  );
}

function LastPrompt({ prompt, has_model }: DataAccount) {
  if (prompt) return <Prompt prompt={prompt} />;
  if (has_model) return <p>Nothing has been put to this model since the Village started.</p>;
  return <p>No model is set up, so no prompt is sent anywhere.</p>;
}

export function PrivacySection() {
  const { value: account, problem } = useReading<DataAccount>("api/privacy");
  return (
    <>
      <Problem says={problem} />
      {account && (
        <Tabs
          tabs={{
            Kept: <Kept {...account} />,
            Contacts: <Contacts {...account} />,
            "This browser": <LiveBytes />,
            Prompt: <LastPrompt {...account} />,
          }}
        />
      )}
    </>
  );
}
