/** What must tell of now, even while the island shows the past. */
import type { ComponentChildren } from "preact";
import { PageContext, usePage } from "../ui/page";
import { backToNow, present } from "./moment";

/** The page as it is now, whichever time it shows. */
export function usePresent() {
  const page = usePage();
  return present.value ?? page;
}

/** Whatever is tapped in here is about now, and so leads back to it. */
export const Present = ({ children }: { children: ComponentChildren }) => (
  <PageContext.Provider value={usePresent()}>
    <div class="present" onClickCapture={backToNow}>
      {children}
    </div>
  </PageContext.Provider>
);

export function useNow(): number {
  const { player, feed } = usePresent();
  return player.wallAt(feed.time());
}
