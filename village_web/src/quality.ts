export const QUALITIES = ["simple", "low", "medium", "high"] as const;
export type Quality = (typeof QUALITIES)[number];
