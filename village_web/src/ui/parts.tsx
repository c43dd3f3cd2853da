/** The small pieces that cards are made of. */
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { portraitUrl } from "../figures/felt/portraits";
import { type Selection, selection } from "../selection";
import type { Look } from "../wire.gen";
import { useBorrowedFocus, useScrollingByKeys } from "./keyboard/focus";
import { useSheet } from "./sheet";
import { gravity, MOODS, type Mood } from "./words";

export const open = (next: Selection | null) => {
  selection.value = next;
};

export const Dot = ({ mood }: { mood: Mood }) => <span class={`dot ${mood}`} aria-hidden="true" />;

export function Card(props: {
  title: string;
  subtitle?: string | undefined;
  picture?: ComponentChildren;
  kind?: string;
  children: ComponentChildren;
}) {
  const card = useRef<HTMLElement>(null);
  const sheet = useSheet(card, () => open(null));
  useBorrowedFocus(card);
  const body = useScrollingByKeys();
  return (
    <section
      class={props.kind ? `card ${props.kind}` : "card"}
      aria-label={props.title}
      tabIndex={-1}
      data-tall={sheet.isTall || undefined}
      ref={card}
    >
      <header>
        {props.picture}
        <div>
          <h2>{props.title}</h2>
          {props.subtitle && <p>{props.subtitle}</p>}
        </div>
        <button type="button" class="close" aria-label="Close" onClick={() => open(null)} />
      </header>
      <div class="card-body" ref={body}>
        {props.children}
      </div>
      <button
        type="button"
        class="grip"
        aria-label="Enlarge"
        aria-pressed={sheet.isTall}
        onClick={sheet.toggle}
      />
    </section>
  );
}

/** A card in the middle of the screen, for when there is no village to show. */
export function Notice(props: { title: string; who: Look; children: ComponentChildren }) {
  return (
    <section class="card sign-in" aria-label={props.title}>
      <header>
        <img class="portrait" src={portraitUrl(props.who)} alt="" />
        <h2>{props.title}</h2>
      </header>
      <div class="card-body">{props.children}</div>
    </section>
  );
}

export interface Row {
  id: string;
  name: string;
  state: keyof typeof MOODS;
  /** Said in place of the state's own name. */
  says?: string;
  detail: string;
  opens?: Selection;
}

const ROWS_AT_ONCE = 60;

/** A list with the gravest first, unless it is `inOrder` already. */
export function Rows({ title, rows, inOrder }: { title?: string; rows: Row[]; inOrder?: boolean }) {
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  if (rows.length === 0) return null;
  const sorted = inOrder
    ? rows
    : rows.toSorted(
        (a, b) => gravity(MOODS[a.state]) - gravity(MOODS[b.state]) || a.name.localeCompare(b.name),
      );
  return (
    <>
      {title && <h3>{title}</h3>}
      <ul class="rows">
        {sorted.slice(0, limit).map((row) => (
          <li key={row.id}>
            <RowContent row={row} />
          </li>
        ))}
      </ul>
      {rows.length > limit && (
        <button type="button" class="quiet-button" onClick={() => setLimit(limit + 200)}>
          And {rows.length - limit} more
        </button>
      )}
    </>
  );
}

function RowContent({ row }: { row: Row }) {
  const { opens } = row;
  const mood = MOODS[row.state];
  const content = (
    <>
      <Dot mood={mood} />
      <span class="name">{row.name}</span>
      <span class={`state ${mood}`}>{row.says ?? row.state}</span>
      {row.detail && <span class="detail">{row.detail}</span>}
    </>
  );
  if (!opens) return <div class="row">{content}</div>;
  return (
    <button type="button" class="row" onClick={() => open(opens)}>
      {content}
    </button>
  );
}

/** A command with a button to copy it. */
export function Command({ text }: { text: string }) {
  const code = useRef<HTMLElement>(null);
  const [label, setLabel] = useState("Copy");
  async function copy() {
    getSelection()?.selectAllChildren(code.current as HTMLElement);
    // Plain HTTP on a home network has no clipboard object, and only the old way works there.
    const copied = navigator.clipboard
      ? await navigator.clipboard.writeText(text).then(
          () => true,
          () => false,
        )
      : document.execCommand("copy");
    setLabel(copied ? "Copied" : "Selected");
    setTimeout(() => setLabel("Copy"), 1500);
  }
  return (
    <div class="command">
      <code ref={code}>{text}</code>
      <button type="button" onClick={copy}>
        {label}
      </button>
    </div>
  );
}
