/** Notices that this browser's user has been away, and asks what they missed. */
import { useEffect, useState } from "preact/hooks";
import { get } from "../ui/desk/requests";
import type { Gazette } from "../wire.gen";
import { pastUrl } from "./moment";
import { usePresent } from "./Present";

const LEAST_AWAY = 30 * 60;
const LONGEST_AWAY = 30 * 86_400;
const LOOK_EVERY_MS = 10_000;
/** Two villages may share a host, under two paths. */
const KEY = `village.seen ${location.pathname}`;

/** The server's time when a page here last showed it with nothing on offer, in whichever tab. */
const lastSeen = () => Number(localStorage.getItem(KEY)) || Infinity;

export function useMissed(): [Gazette | null, () => void] {
  const { player, feed } = usePresent();
  const [missed, setMissed] = useState<Gazette | null>(null);
  const isWatching = feed.link.value === "live" && !player.demo.value;
  const now = () => player.wallAt(feed.time());
  useEffect(() => {
    if (!isWatching) return;
    // An offer stands until it is answered, so that neither a glance nor a reload loses it.
    let offeredFrom: number | null = null;
    async function look() {
      const [seen, until] = [lastSeen(), now()];
      if (seen === offeredFrom) return;
      const since = Math.max(seen, until - LONGEST_AWAY);
      if (until - since >= LEAST_AWAY) {
        const { value } = await get<Gazette>(pastUrl("gazette", { since, until }));
        if (!value || seen !== lastSeen()) return; // The next look settles it.
        if (value.has_news) {
          offeredFrom = seen;
          return setMissed(value);
        }
      }
      localStorage.setItem(KEY, String(until));
    }
    // A browser that blocks storage is never told what it missed.
    const lookQuietly = () => void look().catch(() => {});
    lookQuietly();
    const timer = window.setInterval(lookQuietly, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [isWatching, player, feed]);
  function dismiss() {
    setMissed(null);
    localStorage.setItem(KEY, String(now()));
  }
  return [missed, dismiss];
}
