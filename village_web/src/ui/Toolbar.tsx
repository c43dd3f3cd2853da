/** The round buttons in the corner. What is wanted less often is in the menu. */
import { hasPast, isPast, isTimelineOpen } from "../past/moment";
import type { Tables } from "../player/player";
import { exploded } from "../selection";
import { SoundButton } from "../sound/SoundButton";
import { NeedsYouButton, StalkerButton } from "../stalker/Buttons";
import { stalking } from "../stalker/mode";
import { BELL } from "./desk/Bell";
import { type Entry, Menu } from "./Menu";
import { usePage } from "./page";
import { open } from "./parts";
import { isRegisterOpen } from "./register/door";
import { ToolButton } from "./ToolButton";

export function Toolbar({ facts }: { facts: Tables }) {
  const { player, theatre } = usePage();
  const view = theatre.value;
  const hasPicture = view !== "unavailable";

  function showWholeIsland() {
    stalking.value = false;
    isRegisterOpen.value = false;
    open(null);
    if (typeof view === "object") view.orbit.overview();
  }

  function toggleCables() {
    open(null);
    exploded.value = !exploded.value;
  }

  const entries: Entry[] = [
    {
      label: "Connect a source",
      icon: "M12 5v14M5 12h14",
      choose: () => open({ kind: "connect" }),
      isHidden: player.demo.value,
    },
    {
      label: "Settings",
      icon: "M4 7h9m4 0h3M4 17h3m4 0h9M13 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
      choose: () => open({ kind: "settings" }),
      isHidden: player.demo.value,
    },
    {
      label: "Time machine",
      icon: "M4 12a8 8 0 1 0 2.500-5.800L4 8.500M4 4v4.500h4.500M12 8v4.500l3 1.500",
      choose: () => {
        open(null);
        isTimelineOpen.value = true;
      },
      isHidden: !hasPast,
    },
    {
      label: "The Gazette",
      icon: "M7 5h13.500v12a2.500 2.500 0 0 1-2.500 2.500H5.500a2 2 0 0 1-2-2V10H7zv12.500M10.500 9h6.500M10.500 12.500h6.500M10.500 16h3",
      choose: () => open({ kind: "gazette" }),
      isHidden: !hasPast,
    },
    {
      label: "The register",
      icon: "M5 3.500h14v17H5zM9 3.500v17M12 8h4M12 12h4",
      choose: () => open({ kind: "everything" }),
      isHidden: !hasPicture,
    },
    {
      label: "Shortcuts",
      icon: "M2.500 6.500h19v11h-19zM7 10.500h.1M12 10.500h.1M17 10.500h.1M8 14h8",
      choose: () => open({ kind: "keyboard" }),
    },
  ];

  return (
    <nav class="toolbar" aria-label="Tools">
      {!isPast.value && <NeedsYouButton facts={facts} />}
      {hasPicture && (
        <>
          <StalkerButton onLeave={showWholeIsland} />
          <ToolButton label="Show the whole island" onClick={showWholeIsland}>
            <path d="M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M8.500 14.500 12 9l3.500 5.500z" />
          </ToolButton>
          <ToolButton
            label="Show the buried cables"
            isPressed={exploded.value}
            onClick={toggleCables}
          >
            <path d="m3 8 9-4.500L21 8l-9 4.500zM3 16l9 4.500 9-4.500M12 12.500v4" />
          </ToolButton>
        </>
      )}
      <SoundButton />
      <ToolButton label="Read the story so far" onClick={() => open({ kind: "story" })}>
        <path d="M12 7c-2-2-5-2-8.500-2v13c3.500 0 6.500 0 8.500 2 2-2 5-2 8.500-2V5C17 5 14 5 12 7zv13" />
      </ToolButton>
      <ToolButton label="Open the case desk" onClick={() => open({ kind: "desk" })}>
        <path d={BELL} />
      </ToolButton>
      <Menu entries={entries} />
    </nav>
  );
}
