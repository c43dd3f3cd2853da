// Steps a tape in stalker mode without drawing, and reports what the lens saw.
// An event is { at, subjects }, and comes back with the time from which it was framed.
async ({ seconds, events, step, least, framedFor, patience, high, behind }) => {
  const shots = [];
  const faults = [];
  const notices = [];
  const frames = { held: 0, good: 0, views: 0, all: 0, high: 0, heldHigh: 0, behind: 0 };
  let [lens, noticing] = [undefined, null];
  await village.seek(0);
  for (let count = 1; count * step < seconds; count++) {
    await village.step(step);
    const [time, shot] = [village.time(), village.shot()];
    if (shot.kind === null) continue;
    const isNew = shot.id !== shots.at(-1)?.id;
    const isCut = isNew && !shot.moving;
    if (isNew) shots.push({ id: shot.id, kind: shot.kind, subject: shot.subject, time, isCut, held: 0 });
    const fault = (what, by) => faults.push({ what, by, time, kind: shot.kind, subject: shot.subject });

    const touches = village.touches(shot.lens, isCut ? undefined : lens);
    lens = shot.lens;
    if (touches) fault("touch", touches);
    frames.all++;
    const isHigh = lens[1] > high;
    if (isHigh) frames.high++;
    if (!shot.moving) {
      shots.at(-1).held += step;
      if (shot.subject === null) frames.views++;
      else frames.held++;
      if (isHigh) frames.heldHigh++;
      if (shot.offFace > behind) frames.behind++;
      if (shot.onScreen && shot.clear) frames.good++;
      else if (shot.subject !== null) fault("lost", shot.onScreen ? shot.hiddenBy : "off screen");
    }

    if (shot.noticing) {
      if (!noticing) notices.push({ time, isAtWork: false });
      const isBadge = ({ kind, actor }) => kind === "badge" && actor === shot.noticing;
      notices.at(-1).isAtWork ||= village.cues().some(isBadge);
    }
    noticing = shot.noticing;

    for (const event of events) {
      if (event.framed !== undefined || time < event.at || time > event.at + patience) continue;
      const isFramed = ({ onScreen, clear, size }) => onScreen && clear && size >= least;
      event.since = event.subjects.map(village.sees).some(isFramed) ? (event.since ?? time) : null;
      if (event.since !== null && time - event.since >= framedFor - 1e-6) event.framed = event.since;
    }
  }
  return { shots, faults, notices, frames, events };
};
