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

/** The server's time when a page here last showed it, whichever tab that was. */
const lastSeen = () => Number(localStorage.getItem(KEY)) || Infinity;

export function useMissed(): [Gazette | null, () => void] {
  const { player, feed } = usePresent();
  const [missed, setMissed] = useState<Gazette | null>(null);
  const isWatching = feed.link.value === "live" && !player.demo.value;
  useEffect(() => {
    if (!isWatching) return;
    async function look() {
      const until = player.wallAt(feed.time());
      const since = Math.max(lastSeen(), until - LONGEST_AWAY);
      if (until - since >= LEAST_AWAY) {
        const { value } = await get<Gazette>(pastUrl("gazette", { since, until }));
        if (!value) return; // It is asked for again.
        if (value.has_news) setMissed(value);
      }
      localStorage.setItem(KEY, String(until));
    }
    // A browser that blocks storage is never told what it missed.
    const lookQuietly = () => void look().catch(() => {});
    lookQuietly();
    const timer = window.setInterval(lookQuietly, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, [isWatching, player, feed]);
  return [missed, () => setMissed(null)];
}
