/** How to put the Village on a Home Screen, and what this address allows. */
import { installer, isApp } from "../../app/install";
import { open, type Row, Rows } from "../parts";
import "./devices.css";

const ABILITIES: [name: string, detail: string, needsHttps: boolean, isOffered: boolean][] = [
  ["Live island and cards", "On an iPhone's Home Screen too", false, true],
  ["Opening offline", "To say that the server is out of reach", true, "serviceWorker" in navigator],
  ["Staying awake", "As a wall display", true, "wakeLock" in navigator],
  ["Installing from Chrome or Edge", "In a window of its own", true, true],
];

const rows = ABILITIES.map(([name, detail, needsHttps, isOffered]): Row => {
  const row = { id: name, name, detail };
  if (needsHttps && !isSecureContext) return { ...row, state: "waiting", says: "needs HTTPS" };
  if (!isOffered) return { ...row, state: "stopped", says: "not in this browser" };
  return { ...row, state: "up", says: "works" };
});

export function InstallSection() {
  return (
    <>
      <div class="app-icon">
        <img src="apple-touch-icon.png" alt="" />
        <p>
          {isApp
            ? "You are in the app. It moves onto each new version by itself."
            : "The island from edge to edge, one tap from your Home Screen."}
        </p>
      </div>
      {installer.value && (
        <button type="button" class="button" onClick={installer.value}>
          Install on this device
        </button>
      )}
      <h3>iPhone and iPad</h3>
      <ol class="how-to">
        <li>
          Open the Village in Safari, as by{" "}
          <button type="button" onClick={() => open({ kind: "settings", section: "devices" })}>
            pairing it
          </button>
          .
        </li>
        <li>
          Tap <b>Share</b>, then <b>Add to Home Screen</b>.
        </li>
        <li>Open the app. If Frank asks who goes there, type the pairing code.</li>
      </ol>
      <h3>Android and computers</h3>
      <p>
        Choose <b>Install</b> or <b>Add to Home screen</b> in the browser's menu.
      </p>
      <Rows title="At this address" rows={rows} inOrder />
      {!isSecureContext && (
        <p class="note">
          Over plain HTTP, keys and cookies cross your network unencrypted. A reverse proxy with a
          certificate gives you the rest.
        </p>
      )}
    </>
  );
}
