import type { AboutMe } from "../../wire.gen";

export const MOODS: Record<AboutMe["mood"], { words: string; mouth: string }> = {
  glad: { words: "In high spirits", mouth: "M7.500 14q4.500 5 9 0" },
  calm: { words: "Contented", mouth: "M8.500 15q3.500 2 7 0" },
  low: { words: "A little low", mouth: "M8.500 17q3.500-3 7 0" },
  cross: {
    words: "Rather cross",
    mouth: "M8.500 16.500h7M6.500 6.500l3.500 1.500M17.500 6.500 14 8",
  },
};

export const MoodFace = ({ mood }: { mood: AboutMe["mood"] }) => (
  <svg class={`mood-face ${mood}`} viewBox="0 0 24 24" aria-hidden="true">
    <circle cx="12" cy="12" r="11" />
    <path d={`M9 10v.5M15 10v.5${MOODS[mood].mouth}`} />
  </svg>
);
