import { useEffect, useRef } from "preact/hooks";

/** Safari scrolls by keys only round the focus, so a long text with no control must take it. */
export function useScrollingByKeys() {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = box.current;
    if (!element || element.querySelector("a, button, input, select, summary, textarea")) return;
    if (element.scrollHeight > element.clientHeight) element.tabIndex = 0;
  });
  return box;
}
