import type { Building } from "../../wire.gen";

/** The colour of each family's pulses. None is the red or the amber that mean trouble. */
export const FAMILIES: Record<Building, { name: string; color: number }> = {
  town_hall: { name: "Proxies", color: 0xffe9a8 },
  post_office: { name: "Mail", color: 0xf4f04a },
  cinema: { name: "Media", color: 0xff4fc3 },
  mill: { name: "Monitoring", color: 0xa6f23c },
  gatehouse: { name: "Security", color: 0x3f6bff },
  bridge_house: { name: "Network", color: 0x1fe0ff },
  observatory: { name: "Databases", color: 0x9152ff },
  pigeon_loft: { name: "Agents", color: 0xe06bff },
  hotel: { name: "Websites", color: 0xff8fa8 },
  storehouse: { name: "Storage", color: 0x14c9ae },
  smart_cottage: { name: "Home", color: 0x2fdb5a },
  workshop: { name: "Dev tools", color: 0x8fc0ff },
  library: { name: "Documents", color: 0xa8ffd9 },
  cottage: { name: "Others", color: 0xc9b8e8 },
};
