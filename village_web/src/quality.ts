export const QUALITIES = ["simple", "low", "medium", "high"] as const;
export type Quality = (typeof QUALITIES)[number];

/** In the order that a slow device sheds them: the subtlest first. */
export const EFFECTS = [
  "small_life",
  "depth_blur",
  "bloom",
  "birds",
  "full_resolution",
  "near_detail",
  "fine_weather",
  "half_resolution",
] as const;
export type Effect = (typeof EFFECTS)[number];
