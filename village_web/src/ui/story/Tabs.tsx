import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  tabs: Record<string, ComponentChildren>;
  first?: string | undefined;
}

export function Tabs({ tabs, first }: Props) {
  const names = Object.keys(tabs);
  const [chosen, choose] = useState(first);
  // A tab may come or go, as the owner's own does.
  const shown = Math.max(0, names.indexOf(chosen ?? ""));
  function onKeyDown(event: KeyboardEvent) {
    const step = ARROWS[event.key];
    if (!step) return;
    const next = (shown + step + names.length) % names.length;
    choose(names[next]);
    ((event.currentTarget as HTMLElement).children[next] as HTMLElement).focus();
  }
  return (
    <>
      <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
        {names.map((name, index) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={index === shown}
            tabIndex={index === shown ? 0 : -1}
            onClick={() => choose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="tab" role="tabpanel" aria-label={names[shown]}>
        {Object.values(tabs)[shown]}
      </div>
    </>
  );
}
