/** Which rows the register shows, and in what order. */
import { type Entry, entryFor, matching, type Order, STATE, sorted } from "./arrange";
import type { Book, Moment } from "./books";

export interface Leaf {
  book: Book;
  items: Map<string, unknown>;
  order: Order;
  /** All that match the search. */
  found: Entry[];
}

const isSame = (a: unknown[], b: unknown[]) =>
  a.length === b.length && a.every((each, index) => each === b[index]);

/** Keeps one table's last sorting, since most changes touch another table. */
export class Clerk {
  private causes: unknown[] = [];
  private inOrder: Entry[] = [];

  constructor(readonly book: Book) {}

  read(moment: Moment, query: string, chosen: Order | undefined): Leaf {
    const { book } = this;
    const items = book.items(moment);
    const order = chosen ?? { column: book.firstOrder ?? STATE, isReversed: false };
    const causes = [chosen, ...items.values()];
    if (!isSame(causes, this.causes)) {
      // Begun from the last order, the sort has little to do.
      const unplaced = new Map(items);
      const kept = this.inOrder.filter(
        ({ id, item }) => items.get(id) === item && unplaced.delete(id),
      );
      const added = [...unplaced.values()].map((item) => this.entryFor(item, moment));
      this.inOrder = sorted([...kept, ...added], order);
      this.causes = causes;
    }
    return { book, items, order, found: query ? matching(this.inOrder, query) : this.inOrder };
  }

  private entryFor(item: unknown, moment: Moment): Entry {
    const further = this.book.columns.map((column) => column.key(item, moment));
    return entryFor(item, this.book.row(item, moment), further);
  }
}
