/** All that the page says of each building, and the colour of its family's pulses. */
import type { Building } from "./wire.gen";

/** `color` is never the red or the amber that mean trouble. */
function family(name: string, holds: string, inLegend: string, color: number) {
  return { name, holds, inLegend, color };
}

// biome-ignore format: a table
export const FAMILIES: Record<Building, ReturnType<typeof family>> = {
  town_hall: family("Town hall", "Routers, proxies and the Village itself", "Proxies", 0xffe9a8),
  post_office: family("Post office", "Mail and life admin", "Mail", 0xf4f04a),
  cinema: family("Cinema", "Media and downloads", "Media", 0xff4fc3),
  mill: family("Mill", "Infrastructure, monitoring and health", "Monitoring", 0xa6f23c),
  gatehouse: family("Gatehouse", "Security, sign-in and VPN", "Security", 0x3f6bff),
  bridge_house: family("Bridge house", "DNS and the network", "Network", 0x1fe0ff),
  observatory: family("Observatory", "Memory, search and databases", "Databases", 0x9152ff),
  pigeon_loft: family("Pigeon loft", "Agents, chat and models", "Agents", 0xe06bff),
  hotel: family("Grand Webby Hotel", "Websites, one to a room", "Websites", 0xff8fa8),
  storehouse: family("Storehouse", "Storage and backup", "Storage", 0x14c9ae),
  smart_cottage: family("Smart cottage", "Home automation", "Home", 0x2fdb5a),
  workshop: family("Workshop", "The build machine and dev tools", "Dev tools", 0x8fc0ff),
  library: family("Library", "Documents, photos and notes", "Documents", 0xa8ffd9),
  cottage: family("Cottage", "Services of no known family", "Others", 0xc9b8e8),
};
