/** The whole village as tables. Without WebGL it is the page. */
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { LiveFeed } from "../../feeds/live";
import { signOut } from "../../feeds/session";
import { isPast } from "../../past/moment";
import type { Tables } from "../../player/player";
import { selection } from "../../selection";
import { useBorrowedFocus } from "../keyboard/focus";
import { usePage, useTime } from "../page";
import { counted } from "../words";
import type { Entry, Order } from "./arrange";
import { useAttention } from "./attention";
import { BOOKS } from "./books";
import { isRegisterOpen, openTable } from "./door";
import { Ledger } from "./Ledger";
import { Clerk, type Leaf } from "./leaves";
import "./register.css";

const ROWS_AT_THE_TOP = 6;
const ROWS_ON_A_PAGE = 50;

/** The rows on show, by table. */
type Spread = Map<string, Entry[]>;

const pagesOf = ({ found }: Leaf) => Math.max(1, Math.ceil(found.length / ROWS_ON_A_PAGE));
const figure = (count: number) => count.toLocaleString("en");
const idsIn = (spread: Spread) =>
  JSON.stringify([...spread].map(([table, rows]) => [table, rows.map(({ id }) => id)]));

function spreadOf(leaves: Leaf[], only: Leaf | undefined, page: number): Spread {
  const from = page * ROWS_ON_A_PAGE;
  if (only) return new Map([[only.book.id, only.found.slice(from, from + ROWS_ON_A_PAGE)]]);
  const filled = leaves.filter(({ found }) => found.length > 0);
  return new Map(filled.map(({ book, found }) => [book.id, found.slice(0, ROWS_AT_THE_TOP)]));
}

function Index({ leaves, shown }: { leaves: Leaf[]; shown: string | null }) {
  const tab = (id: string | null, title: string, count?: number) => (
    <li key={id}>
      <button
        type="button"
        aria-current={id === shown}
        class={id === "troubles" && count ? "has-trouble" : undefined}
        onClick={() => {
          openTable.value = id;
        }}
      >
        {title} {count !== undefined && <span class="tally">{figure(count)}</span>}
      </button>
    </li>
  );
  return (
    <ul class="thumb-index" aria-label="Tables">
      {tab(null, "Everything")}
      {leaves.map(({ book, found }) => tab(book.id, book.title, found.length))}
    </ul>
  );
}

function Pages({
  page,
  pages,
  turnTo,
}: {
  page: number;
  pages: number;
  turnTo(page: number): void;
}) {
  // Not `disabled`, which would drop the focus on reaching the last page.
  const turner = (label: string, sign: string, to: number) => {
    const isPossible = to >= 0 && to < pages && to !== page;
    return (
      <button
        type="button"
        class="turner"
        aria-label={label}
        aria-disabled={!isPossible}
        onClick={() => isPossible && turnTo(to)}
      >
        {sign}
      </button>
    );
  };
  return (
    <div class="pages">
      {turner("First page", "«", 0)}
      {turner("Previous page", "‹", page - 1)}
      <span aria-live="polite">
        Page {page + 1} of {pages}
      </span>
      {turner("Next page", "›", page + 1)}
      {turner("Last page", "»", pages - 1)}
    </div>
  );
}

function Footnote({ found, isWholePage }: { found: number | null; isWholePage: boolean }) {
  const isOld = usePage().feed.link.value === "offline";
  const usual = isWholePage ? "The island needs WebGL 2." : "Kept up to date as you read.";
  const note = isPast.value ? "As things stood then." : usual;
  if (isOld) return <p class="footnote problem">These entries are old.</p>;
  return (
    <p class="footnote" aria-live="polite">
      {found === null ? note : `${counted(found, "row")} found`}
    </p>
  );
}

/** It is drawn again on the clock's beat, and not for each of a storm of changes. */
export const Register = ({ isWholePage }: { isWholePage: boolean }) =>
  useMemo(() => <OpenRegister isWholePage={isWholePage} />, [isWholePage]);

function OpenRegister({ isWholePage }: { isWholePage: boolean }) {
  const { player, feed } = usePage();
  const moment = { facts: player.facts.peek() as Tables, player, ...useTime() };
  const [clerks] = useState(() => BOOKS.map((book) => new Clerk(book)));
  const [query, setQuery] = useState("");
  const [orders, setOrders] = useState<Record<string, Order>>({});
  const [turned, setTurned] = useState({ within: "", page: 0 });
  const [catchUps, setCatchUps] = useState(0);
  const { isHeld, sheet, listeners } = useAttention();
  const root = useRef<HTMLElement>(null);

  const table = openTable.value;
  const leaves = clerks.map((clerk) => clerk.read(moment, query.trim(), orders[clerk.book.id]));
  const only = leaves.find(({ book }) => book.id === table);
  const within = JSON.stringify([table, query, table && orders[table]]);
  const wanted = turned.within === within ? turned.page : 0;
  const page = only ? Math.min(wanted, pagesOf(only) - 1) : 0;

  // What the reader asks for is done at once. What the village does waits until they let go.
  const asked = JSON.stringify([within, orders, wanted, catchUps]);
  const latest = spreadOf(leaves, only, page);
  const kept = useRef({ asked, spread: latest });
  if (!isHeld || kept.current.asked !== asked) kept.current = { asked, spread: latest };
  const { spread } = kept.current;
  const isBehind = spread !== latest && idsIn(spread) !== idsIn(latest);

  useLayoutEffect(() => {
    for (const box of [sheet, root]) box.current?.scrollTo(0, 0);
  }, [within, wanted]);
  useBorrowedFocus(root, !isWholePage);

  function showAll(id: string) {
    openTable.value = id;
    root.current?.focus(); // The button that was pressed is about to go.
  }

  function catchUp() {
    setCatchUps(catchUps + 1);
    root.current?.focus();
  }

  const matches = (only ? [only] : leaves).reduce((sum, { found }) => sum + found.length, 0);
  const kind = selection.value?.kind;
  // These cards come with a flight of the camera, which is there to be seen.
  const isAside = !isWholePage && (kind === "site" || kind === "actor");
  return (
    <main
      class={`register${isWholePage ? " whole-page" : ""}${isAside ? " aside" : ""}`}
      aria-label="The register"
      tabIndex={-1}
      ref={root}
    >
      <header>
        <div>
          <h2>{player.demo.value ? "Demo register" : "The register"}</h2>
          <p>The whole village, entry by entry</p>
        </div>
        <input
          type="search"
          aria-label="Search the register"
          placeholder="Search"
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          maxLength={200}
          value={query}
          // Escape empties the field first, and closes the register only after that.
          onKeyDown={(event) => event.key === "Escape" && query && event.stopPropagation()}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        {!isWholePage && (
          <button
            type="button"
            class="close"
            aria-label="Close the register"
            onClick={() => {
              isRegisterOpen.value = false;
            }}
          />
        )}
      </header>
      <Index leaves={leaves} shown={table} />
      <div class="sheet" {...listeners}>
        {leaves.map((leaf) => {
          const { id, title, empty } = leaf.book;
          const rows = spread.get(id);
          if (!rows) return null;
          if (rows.length === 0)
            return (
              !query && (
                <p key={id} class="blank">
                  {empty}
                </p>
              )
            );
          return (
            <div key={id}>
              <Ledger
                leaf={leaf}
                rows={rows}
                moment={moment}
                onSort={(order) => setOrders({ ...orders, [id]: order })}
              />
              {!only && rows.length === ROWS_AT_THE_TOP && (
                <button type="button" class="overleaf" onClick={() => showAll(id)}>
                  {title}: all {figure(leaf.found.length)}
                </button>
              )}
            </div>
          );
        })}
        {query && matches === 0 && <p class="blank">No entry has “{query}” in it.</p>}
        {!only && !query && feed instanceof LiveFeed && !player.demo.value && (
          <button
            type="button"
            class="quiet-button"
            onClick={() => signOut().then(() => location.reload())}
          >
            Sign out
          </button>
        )}
      </div>
      <footer>
        <Footnote found={query ? matches : null} isWholePage={isWholePage} />
        {isBehind && (
          <button type="button" class="behind" onClick={catchUp}>
            Show what has changed
          </button>
        )}
        {only && pagesOf(only) > 1 && (
          <Pages
            page={page}
            pages={pagesOf(only)}
            turnTo={(to) => setTurned({ within, page: to })}
          />
        )}
      </footer>
    </main>
  );
}
