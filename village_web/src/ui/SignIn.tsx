/** Signing in, by a pairing code or by a key. An installed app has no address bar for a link. */
import { type Signal, useSignal } from "@preact/signals";
import type { InputHTMLAttributes } from "preact";
import { useState } from "preact/hooks";
import { isApp } from "../app/install";
import { LiveFeed } from "../feeds/live";
import { signIn } from "../feeds/session";
import { selection } from "../selection";
import { Problem } from "./desk/Problem";
import { isAtDesk } from "./links";
import { usePage } from "./page";
import { Command, Notice } from "./parts";

function Way(props: {
  label: string;
  action: string;
  input: InputHTMLAttributes;
  problem: Signal<string | null>;
}) {
  const { feed } = usePage();
  const { problem } = props;
  const [text, setText] = useState("");
  async function submit(event: Event) {
    event.preventDefault();
    // The whole link may be pasted, as well as its key.
    problem.value = await signIn(text.split("#key=").at(-1) ?? "", isApp);
    if (problem.value === null && feed instanceof LiveFeed) feed.connect();
  }
  return (
    <>
      <form class="field" onSubmit={submit}>
        <input
          {...props.input}
          aria-label={props.label}
          required
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="button">
          {props.action}
        </button>
      </form>
      <Problem says={problem.value} />
    </>
  );
}

const CODE: InputHTMLAttributes = {
  class: "code",
  placeholder: "····-····",
  autocomplete: "off",
  autocapitalize: "characters",
  autocorrect: "off",
  spellcheck: false,
};
const KEY: InputHTMLAttributes = {
  type: "password",
  placeholder: "vk_…",
  autocomplete: "current-password",
};

function Ways({ scope }: { scope: "owner" | "view" }) {
  const { signInProblem } = usePage();
  const codeProblem = useSignal<string | null>(null);
  return (
    <>
      <p>
        Type a pairing code. The owner makes one in <b>Settings</b>, under <b>Devices</b>.
      </p>
      <Way label="Pairing code" action="Pair" input={CODE} problem={codeProblem} />
      <p>Or paste a key, or the link that the Village printed when it started.</p>
      <Way label="Key" action="Sign in" input={KEY} problem={signInProblem} />
      <p class="note">To make a key, run this on the server:</p>
      <Command text={`village key add my-browser --scope ${scope}`} />
    </>
  );
}

export function SignIn() {
  const title = usePage().player.facts.value ? "Sign in again" : "Who goes there?";
  const wantsOwner = isAtDesk(selection.value) || selection.value?.kind === "settings";
  return (
    <Notice title={title} who="frank">
      <Ways scope={wantsOwner ? "owner" : "view"} />
    </Notice>
  );
}

/** For a viewer, who stays one until it has worked. A proxy's viewer could not sign out at all. */
export function SignInAsOwner() {
  const [isAsked, setIsAsked] = useState(false);
  if (isAsked) return <Ways scope="owner" />;
  return (
    <button type="button" class="button" onClick={() => setIsAsked(true)}>
      Sign in as the owner
    </button>
  );
}
