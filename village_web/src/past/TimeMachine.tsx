/** The foot of the screen: the timeline, a reel, or the offer of what was missed. */
import { useEffect } from "preact/hooks";
import { selection } from "../selection";
import { useKey } from "../ui/keyboard/keys";
import { lazyCard } from "../ui/lazy";
import { useMissed } from "./away";
import { isPast, isTimelineOpen, reel, toggleTimeline } from "./moment";
import { Offer } from "./Offer";
import "./past.css";

const Dock = lazyCard("Time machine", () => import("./Dock").then((code) => code.Dock));

export function TimeMachine() {
  const [missed, dismiss] = useMissed();
  const isInPast = isPast.value;
  useKey("t", toggleTimeline);
  useEffect(() => {
    document.body.classList.toggle("is-past", isInPast);
    return () => document.body.classList.remove("is-past");
  }, [isInPast]);
  if (isInPast || isTimelineOpen.value || reel.value) return <Dock />;
  return missed && !selection.value ? <Offer missed={missed} dismiss={dismiss} /> : null;
}
