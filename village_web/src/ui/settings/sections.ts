/** The sections of Settings, in order. `#settings=ID` leads to each. */
import type { ComponentType } from "preact";
import type { Speaker } from "../../wire.gen";
import { PrivacySection } from "../privacy/PrivacySection";
import { ModelSection } from "./ModelSection";
import { SoulsSection } from "./SoulsSection";

export interface Section {
  id: string;
  title: string;
  keeper: Speaker; // Whose face stands for it.
  about: string;
  Body: ComponentType;
}

type Line = [id: string, title: string, keeper: Speaker, about: string, Body: ComponentType];

const LINES: Line[] = [
  ["model", "Model", "hermes", "Who words the talk", ModelSection],
  ["souls", "Souls", "pip", "Characters and their secrets", SoulsSection],
  ["data", "Where your data goes", "snuggles", "What is kept, and what is sent", PrivacySection],
];

export const SECTIONS = LINES.map(
  ([id, title, keeper, about, Body]): Section => ({ id, title, keeper, about, Body }),
);
