/** What an actor is doing, in words, and the lines that suit it. */
import type { Part } from "../player/cueBook";
import type { Activity, Profile } from "../wire.gen";
import { placeName } from "./words";

const PASTIMES: Partial<Record<Activity, string>> = {
  sleep: "asleep by",
  talk: "having a chat by",
  listen: "having a chat by",
  sit: "on a bench by",
  yoga: "doing yoga on",
  eat: "having a bite at",
  fish: "fishing at",
  boule: "playing on",
  cry: "having a little cry by",
  snowboard: "snowboarding on",
};

export function doing({ body, prop }: Part): string {
  const place = placeName(body.place);
  if (body.activity === "ring") return `Ringing her bell on ${place}.`;
  if (body.activity === "run" && body.look === "less") return `Hurrying to ${place}.`;
  if (body.activity === "cheer" && body.kind === "stay" && body.faces_viewer) return "Cheering.";
  if (prop?.mark === "overdue") {
    return body.kind === "walk" ? "Late for work, and off to bed." : "Sleeping through the alarm.";
  }
  if (prop && body.activity === "sleep") return `Dozing by ${place}.`;
  if (prop?.mark === "working") {
    return body.kind === "walk" ? `On the way to work at ${place}.` : `At work at ${place}.`;
  }
  if (prop?.mark === "waiting") return "Waiting for you.";
  if (prop?.table === "jobs") return `The job has ${prop.mark}.`;
  if (prop) return "Seeing to the latest news.";
  if (body.kind === "walk" && !body.is_ride) return `Off duty, walking to ${place}.`;
  return `Off duty, ${PASTIMES[body.activity] ?? "taking the air by"} ${place}.`;
}

/** For a card that is seen beside the actor's bubble. */
export const doingOnScreen = (part: Part) =>
  part.speech?.fact ? "Telling the news." : doing(part);

export function linesFor({ body, prop }: Part, profile: Profile): string[] {
  if (body.activity === "sleep") return profile.tapped_asleep;
  const isBusy = prop?.mark === "working" || body.activity === "ring";
  return isBusy ? profile.tapped_working : profile.tapped_idle;
}
