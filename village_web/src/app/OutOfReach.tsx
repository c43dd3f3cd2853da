/** The page has opened, from the shell that it keeps, and the server has not answered. */
import { isPast } from "../past/moment";
import { usePage, useTime } from "../ui/page";
import { Notice } from "../ui/parts";

export function OutOfReach() {
  const { player, feed } = usePage();
  useTime();
  if (feed.link.value !== "offline" || player.facts.value || isPast.value) return null;
  return (
    <Notice title="The island is out of reach" who="pip">
      <p>
        {navigator.onLine
          ? "The Village does not answer. The server may be down, or this device may need your home network or VPN."
          : "This device is offline."}
      </p>
      <p class="note">
        Nothing is known of how things stand. Pip is keeping a lookout, and the island comes back by
        itself.
      </p>
    </Notice>
  );
}
