export type FeltQuality = "low" | "medium" | "high";

interface Detail {
  /** A figure taller than this on screen, in pixels, uses the near model. */
  nearFrom: number;
  /** The side of the textures that every near model keeps. */
  textureSize: number;
  /** How many models at once may have their textures at full size, for close-ups. */
  closeUps: number;
}

export const DETAIL: Record<FeltQuality, Detail> = {
  low: { nearFrom: 190, textureSize: 512, closeUps: 1 },
  medium: { nearFrom: 110, textureSize: 512, closeUps: 3 },
  high: { nearFrom: 70, textureSize: 768, closeUps: 6 },
};

/** Pixels on screen from which full-size textures make a difference. */
export const CLOSE_UP_FROM = 230;
/** A switch of detail needs this much margin, so that it cannot flicker. */
export const MARGIN = 1.15;
