import { useState } from "preact/hooks";
import { LiveFeed } from "../feeds/live";
import { signIn } from "../feeds/session";
import { selection } from "../selection";
import { isAtDesk } from "./links";
import { usePage } from "./page";
import { Command } from "./parts";

export function SignIn() {
  const { player, feed, signInProblem } = usePage();
  const [key, setKey] = useState("");
  const scope = isAtDesk(selection.value) ? "owner" : "view";
  async function submit(event: Event) {
    event.preventDefault();
    // The whole link may be pasted, as well as its key.
    signInProblem.value = await signIn(key.split("#key=").at(-1) ?? "");
    if (signInProblem.value === null && feed instanceof LiveFeed) feed.connect();
  }
  return (
    <form class="card sign-in" aria-label="Sign in" onSubmit={submit}>
      <h2>{player.facts.value ? "Sign in again" : "Who goes there?"}</h2>
      <p>Open the link that the Village printed when it started, or paste a key.</p>
      <div class="field">
        <input
          type="password"
          aria-label="Key"
          placeholder="vk_…"
          autocomplete="current-password"
          required
          value={key}
          onInput={(event) => setKey(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          Sign in
        </button>
      </div>
      {signInProblem.value && (
        <p class="problem" role="alert">
          {signInProblem.value}
        </p>
      )}
      <p class="note">To make a key, run this on the server:</p>
      <Command text={`village key add my-browser --scope ${scope}`} />
    </form>
  );
}
