import { useState } from "preact/hooks";
import type { Speaker } from "../../wire.gen";
import { post } from "../desk/requests";
import { open } from "../parts";

export function WhisperForm({ to }: { to: Speaker }) {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string | null>(null);
  const [state, setState] = useState<"typing" | "sending" | "sent">("typing");
  async function send(event: Event) {
    event.preventDefault();
    if (state === "sending") return;
    setState("sending");
    const answer = await post("api/story/whispers", { to, text });
    setProblem(answer.problem);
    setState(answer.problem ? "typing" : "sent");
    if (!answer.problem) setText("");
  }
  const example = `${to === "kai" ? "Frank" : "Kai"} is afraid of two ducks`;
  return (
    <form class="tab" onSubmit={send}>
      <h3>
        <label for="whisper">Whisper a rumour: I heard that…</label>
      </h3>
      <p role="status" class={problem ? "problem" : "note"}>
        {problem}
        {state === "typing" && !problem && "Everyone who can see the island may come to hear it."}
        {state === "sent" && (
          <button
            type="button"
            class="quiet-button"
            onClick={() => open({ kind: "story", tab: "Whispers" })}
          >
            Whispered. See where it gets to
          </button>
        )}
      </p>
      <div class="field">
        <input
          id="whisper"
          value={text}
          placeholder={example}
          autocomplete="off"
          required
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit" class="button" aria-label="Psst: whisper it">
          Psst
        </button>
      </div>
    </form>
  );
}
