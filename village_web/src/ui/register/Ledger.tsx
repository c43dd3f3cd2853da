/** One of the register's tables. */
import type { ComponentChildren } from "preact";
import { portraitUrl } from "../../figures/felt/portraits";
import { options } from "../../options";
import { Dot, open } from "../parts";
import { MOODS } from "../words";
import type { Entry, Order } from "./arrange";
import type { Book, Moment } from "./books";
import type { Leaf } from "./leaves";
import "./ledger.css";

interface Props {
  leaf: Leaf;
  rows: Entry[];
  moment: Moment;
  onSort(order: Order): void;
}

function Line({
  book,
  item,
  isGone,
  moment,
}: {
  book: Book;
  item: unknown;
  isGone: boolean;
  moment: Moment;
}) {
  const { name, state, says, opens } = book.row(item, moment);
  const mood = isGone ? "quiet" : MOODS[state];
  const look = options.quality !== "simple" && book.face?.(item);
  const cells = book.columns.map(({ title, label, key, cell = key }) => {
    const content: ComponentChildren = !isGone && cell(item, moment);
    return (
      <td key={title} data-label={label} title={typeof content === "string" ? content : undefined}>
        {content}
      </td>
    );
  });
  return (
    <tr class={isGone ? "gone" : mood}>
      <th scope="row">
        <span class="entry">
          {look && <img class="face" src={portraitUrl(look)} alt="" loading="lazy" />}
          {opens ? (
            <button type="button" class="opens" onClick={() => open(opens)}>
              {name}
            </button>
          ) : (
            name
          )}
          {book.action?.(item)}
        </span>
      </th>
      <td class="standing">
        <span>
          <Dot mood={mood} />
          {isGone ? "gone" : (says ?? state)}
        </span>
      </td>
      {cells}
    </tr>
  );
}

export function Ledger({ leaf: { book, items, order, found }, rows, moment, onSort }: Props) {
  // A trouble's state is a whole phrase.
  const state = { title: "State", share: book.id === "troubles" ? 48 : 14 };
  const columns = [{ title: "Name", share: 22 }, state, ...book.columns];
  const direction = order.isReversed ? "descending" : "ascending";
  return (
    <table class="ledger">
      <caption>
        <h3>{book.title}</h3> <span class="tally">{found.length.toLocaleString("en")}</span>
      </caption>
      <thead>
        <tr>
          {columns.map((each, column) => (
            <th
              key={each.title}
              scope="col"
              style={{ "--share": each.share && `${each.share}%` }}
              aria-sort={column === order.column ? direction : undefined}
            >
              <button
                type="button"
                onClick={() =>
                  onSort({ column, isReversed: column === order.column && !order.isReversed })
                }
              >
                {each.title}
              </button>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ id, item }) => (
          <Line
            key={id}
            book={book}
            item={items.get(id) ?? item}
            isGone={!items.has(id)}
            moment={moment}
          />
        ))}
      </tbody>
    </table>
  );
}
