import { useLayoutEffect, useRef } from "preact/hooks";

/** For what lies along the foot of the screen. Everything else stands clear of it. */
export function useFooting() {
  const foot = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = foot.current as HTMLElement;
    const { style } = document.body;
    const observer = new ResizeObserver(() =>
      style.setProperty("--footing", `${element.offsetHeight}px`),
    );
    observer.observe(element);
    return () => {
      observer.disconnect();
      style.removeProperty("--footing");
    };
  }, []);
  return foot;
}
