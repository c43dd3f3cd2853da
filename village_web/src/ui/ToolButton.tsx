/** One of the toolbar's round buttons. */
import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  shortcut?: string;
  isPressed?: boolean;
  class?: string;
  "aria-expanded"?: boolean;
  "aria-disabled"?: boolean;
  onClick: () => void;
  /** The strokes of its icon, on a square of 24. */
  children: ComponentChildren;
}

export function ToolButton({ label, shortcut, isPressed, children, ...button }: Props) {
  return (
    <button
      type="button"
      aria-label={label}
      aria-keyshortcuts={shortcut}
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-pressed={isPressed}
      {...button}
    >
      <svg viewBox="0 0 24 24" aria-hidden="true">
        {children}
      </svg>
    </button>
  );
}
