/** The desk's text is not in the stream, so the owner's cards ask for it while they are open. */
import { useEffect, useState } from "preact/hooks";
import { isOwner, write } from "../../feeds/session";
import { isPast } from "../../past/moment";
import { usePage } from "../page";

const READ_EVERY_MS = 4_000;

export interface Answer<T> {
  value: T | null;
  problem: string | null;
}

async function answerTo<T>(request: Promise<Response>): Promise<Answer<T>> {
  try {
    const response = await request;
    const body = await response.json();
    return response.ok ? { value: body, problem: null } : { value: null, problem: body.error };
  } catch {
    return { value: null, problem: "The Village cannot be reached just now." };
  }
}

export const get = <T>(url: string) => answerTo<T>(fetch(url));
export const post = <T>(url: string, body?: object) => answerTo<T>(write("POST", url, body));

/** Reads now, every few seconds, and whenever `cause` changes. A failure keeps the last value. */
export function useReading<T>(
  url: string,
  cause?: unknown,
  everyMs = READ_EVERY_MS,
  ask: (url: string) => Promise<Answer<T>> = get,
): Answer<T> & { reload: () => void } {
  const [answer, setAnswer] = useState<Answer<T>>({ value: null, problem: null });
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    let isCurrent = true;
    let timer = 0;
    async function read() {
      if (!document.hidden) {
        const { value, problem } = await ask(url);
        if (isCurrent) setAnswer((last) => ({ value: value ?? last.value, problem }));
      }
      if (isCurrent) timer = window.setTimeout(read, everyMs);
    }
    void read();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [url, cause, everyMs, turn]);
  return { ...answer, reload: () => setTurn((last) => last + 1) };
}

/** Whether the desk's text may be asked for. The demo has none, and the past only looks on. */
export function useIsOwner(): boolean | null {
  return usePage().player.demo.value || isPast.value ? false : isOwner.value;
}
