/** The toolbar's last button, and the list that it unfolds. */
import { useEffect, useRef, useState } from "preact/hooks";
import { ToolButton } from "./ToolButton";
import "./menu.css";

export interface Entry {
  label: string;
  /** The path of its icon, on a square of 24. */
  icon: string;
  choose(): void;
  isHidden?: boolean;
}

export function Menu({ entries }: { entries: Entry[] }) {
  const [isOpen, setOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);

  /** Focus goes back to the button, and so does a card's when it closes. */
  function fold() {
    menu.current?.querySelector("button")?.focus();
    setOpen(false);
  }

  useEffect(() => {
    if (!isOpen) return;
    const onLeave = ({ target }: Event) => menu.current?.contains(target as Node) || setOpen(false);
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.stopPropagation(); // The open card stays.
      fold();
    };
    const listening = new AbortController();
    const early = { capture: true, signal: listening.signal };
    window.addEventListener("pointerdown", onLeave, early);
    window.addEventListener("focusin", onLeave, early);
    window.addEventListener("keydown", onKey, early);
    return () => listening.abort();
  }, [isOpen]);

  return (
    <div class="menu" ref={menu}>
      <ToolButton label="More" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <path d="M5 7h14M5 12h14M5 17h14" />
      </ToolButton>
      {isOpen && (
        <ul>
          {entries
            .filter(({ isHidden }) => !isHidden)
            .map(({ label, icon, choose }) => (
              <li key={label}>
                <button
                  type="button"
                  onClick={() => {
                    fold();
                    choose();
                  }}
                >
                  <svg viewBox="0 0 24 24" aria-hidden="true">
                    <path d={icon} />
                  </svg>
                  {label}
                </button>
              </li>
            ))}
        </ul>
      )}
    </div>
  );
}
