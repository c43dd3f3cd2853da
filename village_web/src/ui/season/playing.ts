/** Where an exported demo has got to in its season. */
import { TapeFeed } from "../../feeds/tape";
import type { SeasonGuide } from "../../wire.gen";
import { usePage } from "../page";

export function useSeason(): { tape: TapeFeed; season: SeasonGuide } | null {
  const { feed } = usePage();
  if (!(feed instanceof TapeFeed)) return null;
  const season = feed.index.value?.season;
  return season ? { tape: feed, season } : null;
}

/** The first is 1. */
export const dayAt = ({ days }: SeasonGuide, time: number) =>
  days.findLastIndex(({ begins }) => begins <= time) + 1;
