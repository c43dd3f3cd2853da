/** The list of sections beside the open one. A phone shows one or the other. */
import { useEffect, useRef } from "preact/hooks";
import { isPast } from "../../past/moment";
import { useIsOwner } from "../desk/requests";
import { usePage } from "../page";
import { Card, open } from "../parts";
import { SignInAsOwner } from "../SignIn";
import { Face } from "../story/people";
import { SECTIONS, type Section } from "./sections";
import "./settings.css";

function NotYours() {
  const isDemo = usePage().player.demo.value;
  if (isDemo) return <p>The demo has none. In your own village, this is where you set it up.</p>;
  return (
    <>
      <p>Settings are for the owner alone.</p>
      <SignInAsOwner />
    </>
  );
}

function Contents({ current }: { current: Section }) {
  return (
    <nav class="contents" aria-label="Sections">
      {SECTIONS.map(({ id, title, keeper, about }) => (
        <button
          key={id}
          type="button"
          aria-current={id === current.id}
          onClick={() => open({ kind: "settings", section: id })}
        >
          <Face who={keeper} />
          <b>{title}</b>
          <small>{about}</small>
        </button>
      ))}
    </nav>
  );
}

function Leaf({ section, isChosen }: { section: Section; isChosen: boolean }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (isChosen) heading.current?.focus({ preventScroll: true });
  }, [isChosen]);
  function leave({ currentTarget }: MouseEvent) {
    (currentTarget as HTMLElement).closest<HTMLElement>(".card")?.focus();
    open({ kind: "settings" });
  }
  return (
    <section class="leaf" aria-label={section.title}>
      <div class="leaf-head">
        <button type="button" class="back" aria-label="All settings" onClick={leave}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="m14.500 6-6 6 6 6" />
          </svg>
        </button>
        <h2 tabIndex={-1} ref={heading}>
          {section.title}
        </h2>
        <Face who={section.keeper} />
      </div>
      <section.Body />
    </section>
  );
}

export function SettingsCard({ section }: { section: string | undefined }) {
  const isOwner = useIsOwner();
  if (isOwner === null || isPast.value) return null; // It is on its way back to now.
  if (!isOwner) {
    return (
      <Card title="Settings">
        <NotYours />
      </Card>
    );
  }
  const chosen = SECTIONS.find(({ id }) => id === section);
  const shown = chosen ?? (SECTIONS[0] as Section);
  return (
    <Card title="Settings" kind={chosen ? "settings is-open" : "settings"}>
      <Contents current={shown} />
      <Leaf key={shown.id} section={shown} isChosen={chosen !== undefined} />
    </Card>
  );
}
