/** The sections of Settings, in order. `#settings=ID` leads to each. */
import type { ComponentType } from "preact";
import type { Speaker } from "../../wire.gen";
import { DevicesSection } from "../devices/DevicesSection";
import { InstallSection } from "../devices/InstallSection";
import { KeysSection } from "../devices/KeysSection";
import { WallSection } from "../devices/WallSection";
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
  ["keys", "Keys", "frank", "How each sender is doing", KeysSection],
  ["devices", "Devices", "snuggles", "Pair one, or sign it out", DevicesSection],
  ["app", "Home Screen app", "nora", "The island in your pocket", InstallSection],
  ["wall", "Wall display", "hazel", "For a tablet or a dashboard", WallSection],
  ["model", "Model", "hermes", "Who words the talk", ModelSection],
  ["souls", "Souls", "pip", "Characters and their secrets", SoulsSection],
  ["data", "Where your data goes", "snuggles", "What is kept, and what is sent", PrivacySection],
];

export const SECTIONS = LINES.map(
  ([id, title, keeper, about, Body]): Section => ({ id, title, keeper, about, Body }),
);
