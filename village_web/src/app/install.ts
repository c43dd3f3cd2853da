/** The page as an installed app. */
import { signal } from "@preact/signals";

export const isApp = matchMedia("(display-mode: standalone)").matches;

/** Chromium's own way to install, while it offers one. */
export const installer = signal<(() => void) | null>(null);

window.addEventListener("beforeinstallprompt", (event) => {
  installer.value = () => {
    installer.value = null;
    void (event as Event & { prompt(): Promise<unknown> }).prompt();
  };
});

/** Plain HTTP has no service workers, and a frame may be refused one. The page needs none. */
export function keepShell(): void {
  navigator.serviceWorker?.register("worker.js").catch(() => {});
}
