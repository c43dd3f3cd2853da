/** Which of the hotel's windows shows which website. `buildings/hotel.py` has the same numbers. */
import { MathUtils } from "three";

export const ROOMS_A_FLOOR = 6;
const FEWEST_FLOORS = 2;
const MOST_FLOORS = 5;
export const WINDOWS = ROOMS_A_FLOOR * MOST_FLOORS;

export const ROOM = { free: 0, dark: 1, lit: 2 } as const;

export function floorsFor(rooms: boolean[]): number {
  return MathUtils.clamp(Math.ceil(rooms.length / ROOMS_A_FLOOR), FEWEST_FLOORS, MOST_FLOORS);
}

/** Once the hotel is full, websites share windows, and one that has stopped darkens its window. */
export function windowsFor(rooms: boolean[]): number[] {
  const windows = new Array<number>(WINDOWS).fill(ROOM.free);
  for (const [room, runs] of rooms.entries()) {
    const window = room % WINDOWS;
    windows[window] = runs && windows[window] !== ROOM.dark ? ROOM.lit : ROOM.dark;
  }
  return windows;
}
