/** The sections of Settings, in order. `#settings=ID` leads to each. */
import type { ComponentType } from "preact";
import type { Speaker } from "../../wire.gen";
import { DevicesSection } from "../devices/DevicesSection";
import { InstallSection } from "../devices/InstallSection";
import { KeysSection } from "../devices/KeysSection";
import { WallSection } from "../devices/WallSection";
import { PrivacySection } from "../privacy/PrivacySection";
import { BudgetsSection } from "./BudgetsSection";
import { CastingSection } from "./CastingSection";
import { DemoSection } from "./DemoSection";
import { ModelSection } from "./ModelSection";
import { NamesSection } from "./NamesSection";
import { PlaceSection } from "./PlaceSection";
import { PushesSection } from "./PushesSection";
import { SoulsSection } from "./SoulsSection";
import { SourcesSection } from "./SourcesSection";

export interface Section {
  id: string;
  title: string;
  keeper: Speaker; // Whose face stands for it.
  about: string;
  Body: ComponentType;
}

type Line = [id: string, title: string, keeper: Speaker, about: string, Body: ComponentType];

const LINES: Line[] = [
  ["sources", "Sources", "linda", "Docker and Hermes", SourcesSection],
  ["jobs", "Jobs and buildings", "nora", "Who does what, and where", CastingSection],
  ["names", "Names", "frank", "Aliases and hidden names", NamesSection],
  ["pushes", "Pushes", "less", "Calling your phone", PushesSection],
  ["place", "Place", "kai", "Whose sun and moon", PlaceSection],
  ["model", "Model", "hermes", "Who words the talk", ModelSection],
  ["souls", "Souls", "pip", "Characters and their secrets", SoulsSection],
  ["budgets", "Token budgets", "chesterfield", "What the robots may spend", BudgetsSection],
  ["keys", "Keys", "frank", "How each sender is doing", KeysSection],
  ["devices", "Devices", "snuggles", "Pair one, or sign it out", DevicesSection],
  ["app", "Home Screen app", "nora", "The island in your pocket", InstallSection],
  ["wall", "Wall display", "hazel", "For a tablet or a dashboard", WallSection],
  ["data", "Where your data goes", "snuggles", "What is kept and sent", PrivacySection],
  ["demo", "Demo", "zelda", "The made-up village", DemoSection],
];

export const SECTIONS = LINES.map(
  ([id, title, keeper, about, Body]): Section => ({ id, title, keeper, about, Body }),
);
