import { useEffect, useState } from "preact/hooks";

/** Keeps the screen on. Gives why it cannot, or null. */
export function useWakeLock(): string | null {
  const [problem, setProblem] = useState<string | null>(null);
  useEffect(() => {
    if (window.top !== window) return; // A dashboard's screen is the dashboard's business.
    async function hold() {
      if (document.hidden) return;
      try {
        await navigator.wakeLock.request("screen");
        setProblem(null);
      } catch {
        const reason = isSecureContext ? "the browser refuses" : "it needs HTTPS";
        setProblem(`The screen cannot be kept awake: ${reason}. Turn off its own sleep timer.`);
      }
    }
    void hold();
    // The lock goes whenever the page is hidden, and Safari may want a touch before it gives one.
    const listening = new AbortController();
    for (const name of ["visibilitychange", "pointerup"]) {
      document.addEventListener(name, hold, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return problem;
}
