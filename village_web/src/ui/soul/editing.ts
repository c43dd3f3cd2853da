/** Reading, checking and saving one soul. */
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import type { SoulCheck, SoulSheet, Speaker } from "../../wire.gen";
import { get, post } from "../desk/requests";
import { carriedOver, type Draft, type Fields, fresh, toSend } from "./draft";

const CHECK_AFTER_MS = 200;
const OVERTAKEN =
  "Not saved: this soul was changed somewhere else. Your changes are still here, beside those.";

/** They outlast the card, so that closing it by mistake loses nothing. */
const drafts = signal<Partial<Record<Speaker, Draft>>>({});

export function useEditing(who: Speaker) {
  const url = `api/souls/${who}`;
  const [problem, setProblem] = useState<string | null>(null);
  const [done, setDone] = useState<string | null>(null);
  const [isBusy, setBusy] = useState(false);
  const latest = () => drafts.peek()[who] as Draft;
  const keep = (draft: Draft) => {
    drafts.value = { ...drafts.peek(), [who]: draft };
  };

  async function read(): Promise<string | null> {
    const { value: sheet, problem } = await get<SoulSheet>(url);
    if (sheet) keep(latest() ? carriedOver(latest(), sheet) : fresh(sheet));
    return problem;
  }

  async function change(path: string, body: object, words: string): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    const { sheet: seen, typed: sent } = latest();
    const answer = await post<SoulSheet>(url + path, { ...body, version: seen.version });
    if (answer.value) keep({ ...carriedOver(latest(), answer.value, sent), clashes: [] });
    else await read();
    const isOvertaken = !answer.value && latest().sheet.version !== seen.version;
    setProblem(isOvertaken ? OVERTAKEN : answer.problem);
    setDone(answer.value ? words : null);
    setBusy(false);
  }

  useEffect(() => void read().then(setProblem), [who]);
  return {
    draft: drafts.value[who],
    problem,
    done,
    type(fields: Partial<Fields>) {
      keep({ ...latest(), typed: { ...latest().typed, ...fields } });
      setDone(null);
      setProblem(null);
    },
    undo() {
      keep(fresh(latest().sheet));
      setProblem(null);
    },
    save: () => change("", { soul: toSend(latest().typed) }, "Sewn in, and in use from now on."),
    restore: () => change("/restore", {}, "The original is back."),
  };
}

export type Editing = ReturnType<typeof useEditing>;

/** The server's verdict on what is typed. While that has flaws, the last good samples stay. */
export function useCheck(who: Speaker, typed: Fields): SoulCheck {
  const [check, setCheck] = useState<SoulCheck>({ flaws: [], samples: [] });
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const { value } = await post<SoulCheck>(`api/souls/${who}/check`, { soul: toSend(typed) });
      if (!isCurrent) return;
      setCheck(({ samples }) => ({
        flaws: value?.flaws ?? [],
        samples: value?.samples.length ? value.samples : samples,
      }));
    }, CHECK_AFTER_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [who, typed]);
  return check;
}
