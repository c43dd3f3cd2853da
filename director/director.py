"""One decision: score the events, choose one, frame it, and plan the move."""

import math
import random
from collections import deque
from dataclasses import replace

import numpy as np

from director import dodging, framing, mending, moves
from director.choosing import LEAST_HOLD, Live, is_urgent, should_change
from director.noticing import Noticing
from director.scene import Array, Body, Event, Point, Scene
from director.scoring import BIG, History, Scored, merely_goes_on, rank
from director.sequences import SQUARE, Setup, setup_for
from director.shots import EYE, TIME, Ranked, Shot
from director.space import Space
from director.subject import subject_of
from director.vocabulary import Move

DECIDE_EVERY = 0.25
NOTICE = 0.1  # A shot starts this far ahead, so that a page hears of it in time.
LOOKS_AHEAD = np.array([0.3, 0.7, 1.1, 1.5])
MEND_EVERY, DIVERTS_IN, TIME_TO_CIRCLE = 0.7, 1.6, 2.5
FAIR_VIEW = 0.15  # A mended hold that is worse than this gives way to a new shot.
WORTH_FILMING, MOST_PASSED_OVER = 0.3, 3
CANDIDATES = 5
RECENT_MOVES, MOST_CUTS = 20, 5  # Beyond that, the camera cuts only where it must.
CUTS_BEYOND = 34.0
RISE_SECONDS = 2.2
VANISHES = 0.6  # Seconds before a body has left.


class Director:
    def __init__(self, space: Space, rng: random.Random, now: float) -> None:
        self.shot: Shot | None = None
        self._space, self._rng = space, rng
        self._history, self._noticing = History(), Noticing(now)
        self._event = Event("opening", "opening", SQUARE, now)
        self._setup: Setup | None = None
        self._framed: Body | None = None  # The subject's plan, when the hold was planned.
        self._moves: deque[Move] = deque(maxlen=RECENT_MOVES)
        self._mended, self._passed_over = -math.inf, 0

    def decide(self, scene: Scene, now: float) -> Shot | None:
        """A new shot, or the present one mended, or else nothing."""
        changed = self._direct(scene, now)
        shot, start = self.shot, now + NOTICE
        if shot is None or not dodging.is_in_danger(shot, scene, self._space, start):
            return changed
        keys = dodging.dodge(shot, scene, self._space, start)
        if keys is None:
            return self._escape(shot, scene, now) or changed
        self.shot, self._mended = replace(shot, keys=keys), now
        return self.shot

    def _escape(self, shot: Shot, scene: Scene, now: float) -> Shot | None:
        """With no room to swerve: fly on to another pose, or step aside for good, or cut."""
        setup, start = self._setup, now + NOTICE
        if setup is None or setup.anchor not in scene.bodies or shot.start > now:
            return None
        again = Scored(0, self._event, 0)
        if start >= shot.settles:
            mended, _ = self._mend(shot, setup, scene, now)
            if not dodging.is_in_danger(mended, scene, self._space, start):
                return mended
            setup = setup._replace(move="cut")
        other = self._take(again, setup, [], scene, now)
        if other is not None and other.move != "cut":
            other = self.shot = replace(other, id=shot.id, candidates=shot.candidates)
        return other

    def _direct(self, scene: Scene, now: float) -> Shot | None:
        shot, setup, start = self.shot, self._setup, now + NOTICE
        if shot is None or setup is None:
            opening = setup_for(self._event, scene, 0, now, self._rng)
            return self._take(Scored(0, self._event, 0), opening, [], scene, now)
        x, y, z = shot.key(start)[EYE].tolist()
        ranked = self.candidates(scene, (x, y, z), now)
        score = next((each.score for each in ranked if each.event.id == self._event.id), 0)
        if score == 0 and setup.axis is not None:
            # The talk is over, so the lens may cross the line to stay with whoever gets up.
            setup = self._setup = Setup(setup.anchor, setup.size, setup.seconds, setup.step)
        live = Live(self._event, setup, start - shot.settles, shot.ends - start, score)
        if not ranked:
            return self._keep_up(live, shot, ranked, scene, now)
        best = ranked[0]
        wanted = setup_for(best.event, scene, self._history.shots[best.event.id], now, self._rng)
        if not should_change(live, best, wanted, scene, self._history, now):
            return self._keep_up(live, shot, ranked, scene, now)
        if best.event.id == self._event.id and wanted.move == "stay":
            self._setup = wanted
            return self._hand_over(shot, wanted.subject, start)
        is_same_step = wanted.step and wanted.step == setup.step and setup.anchor in scene.bodies
        if best.event.id == self._event.id and is_same_step:
            return self._mend(replace(shot, ends=start + LEAST_HOLD), setup, scene, now)[0]
        return self._take(best, wanted, ranked, scene, now)

    def candidates(self, scene: Scene, eye: Point, now: float) -> list[Scored]:
        return rank(scene, eye, self._history, now, self._noticing.is_allowed(now))

    def _keep_up(
        self, live: Live, shot: Shot, ranked: list[Scored], scene: Scene, now: float
    ) -> Shot | None:
        """Plans change, so a hold that was good may have to be mended, or given up."""
        if shot.subject is None:
            return None
        if now < shot.settles and (diverted := self._divert(live, shot, scene, now)):
            return diverted
        if live.held < -NOTICE * 2:
            return None
        body = scene.bodies.get(shot.subject)
        if body is None or body.leaves < now + VANISHES:
            return self._hand_over(shot, None, now + NOTICE)
        if not body.is_solid:
            return None  # Only those who walk change their minds.
        if shot.keys[-1, TIME] < now + VANISHES:
            return self._mend(shot, live.setup, scene, now)[0]  # It is being held over.
        if now < self._mended + MEND_EVERY:
            return None
        if not self._is_spoilt(live.setup, shot, scene, now):
            return None
        mended, quality = self._mend(shot, live.setup, scene, now)
        if quality < FAIR_VIEW and live.held >= LEAST_HOLD and ranked:
            best = ranked[0]
            shots = self._history.shots[best.event.id]
            wanted = setup_for(best.event, scene, shots, now, self._rng)
            return self._take(best, wanted, ranked, scene, now) or mended
        return mended

    def _is_spoilt(self, setup: Setup, shot: Shot, scene: Scene, since: float) -> bool:
        # A lens that is already circling to the face is left to get there.
        later = shot.keys[shot.keys[:, TIME] > since + TIME_TO_CIRCLE]
        if len(later) > 1 and mending.loses_face(setup, later, scene):
            return True
        return mending.is_spoilt(setup, shot.at(since + LOOKS_AHEAD), scene, self._space)

    def _divert(self, live: Live, shot: Shot, scene: Scene, now: float) -> Shot | None:
        """If the subject sets off before the lens has arrived, the lens goes to meet it."""
        setup, start = live.setup, now + NOTICE
        body = scene.bodies.get(setup.anchor)
        is_cut = shot.move == "cut"
        is_free = is_cut or (live.event.kind not in BIG and shot.start <= now)
        if not is_free or body is None or body is self._framed:
            return None
        if not self._is_spoilt(setup, shot, scene, shot.settles):
            return None
        settles = shot.settles if is_cut else max(shot.settles, start + DIVERTS_IN)
        subject = subject_of(setup, scene, settles, setup.seconds)
        lens = shot.key(shot.settles)
        keys = framing.frame(setup, subject, scene, self._space, lens, False, self._rng).keys
        if not is_cut:
            way = moves.plan(shot, keys, start, scene, self._space)
            if way is None:
                return None
            keys = np.concatenate([way[1], keys])
        self.shot = replace(shot, settles=settles, ends=settles + setup.seconds, keys=keys)
        self._framed = body
        return self.shot

    def _hand_over(self, shot: Shot, subject: str | None, start: float) -> Shot:
        """The lens carries on as it was, with another subject."""
        later = shot.keys[:, TIME][shot.keys[:, TIME] > start + NOTICE]
        times = np.array([start, *later, max(start, *shot.keys[:, TIME]) + 1])
        self.shot = replace(shot, subject=subject, keys=shot.at(times))
        return self.shot

    def _mend(self, shot: Shot, setup: Setup, scene: Scene, now: float) -> tuple[Shot, float]:
        start, self._mended = now + NOTICE, now
        subject = subject_of(setup, scene, start, max(shot.ends - start, 2))
        hold = mending.mend(setup, subject, scene, self._space, shot.at(subject.times))
        self.shot = replace(shot, subject=setup.subject, keys=hold.keys)
        return self.shot, hold.quality

    def _take(
        self, best: Scored, setup: Setup, ranked: list[Scored], scene: Scene, now: float
    ) -> Shot | None:
        start, event = now + NOTICE, best.event
        seconds = self._move_seconds(best, setup, now)
        hold, quality = self._frame(setup, scene, start, start + seconds)
        if self._may_pass_over(event, quality, ranked):
            self._history.pass_over(event, now)
            self._passed_over += 1
            return None
        self._passed_over = 0
        way = None
        if self.shot and seconds:
            way = moves.plan(self.shot, hold, start, scene, self._space)
            if way is None:
                seconds, hold = 0, self._at_once(hold, setup, scene, start)
        move, keys = way or ("cut", hold[:0])
        self._history.keep_to(scene)
        self._history.note(event, now)
        self._moves.append(move)
        self._event, self._setup, self._framed = event, setup, scene.bodies[setup.anchor]
        top = ranked[:CANDIDATES]
        self.shot = Shot(
            id=self.shot.id + 1 if self.shot else 1,
            kind=event.kind,
            subject=setup.subject,
            move=move,
            settles=start + seconds,
            ends=start + seconds + setup.seconds,
            keys=np.concatenate([keys, hold]),
            candidates=tuple(Ranked(e.event.kind, e.event.subject, e.score) for e in top),
            notice=self._noticing.consider(event, scene.bodies[setup.anchor], hold[0], self._rng),
        )
        return self.shot

    def _may_pass_over(self, event: Event, quality: float, ranked: list[Scored]) -> bool:
        """Whoever faces a wall can have a turn later, and small talk can go unheard."""
        has_patience = self._passed_over < MOST_PASSED_OVER and len(ranked) > 1
        if event.kind == "talk":
            return has_patience and event.id not in self._history.shots and quality < FAIR_VIEW
        return has_patience and merely_goes_on(event) and quality < WORTH_FILMING

    def _frame(self, setup: Setup, scene: Scene, start: float, settles: float) -> framing.Hold:
        subject = subject_of(setup, scene, settles, setup.seconds)
        lens = self.shot.key(start) if self.shot else None
        is_same = self.shot is not None and self.shot.subject == setup.subject
        return framing.frame(setup, subject, scene, self._space, lens, is_same, self._rng)

    def _at_once(self, hold: Array, setup: Setup, scene: Scene, start: float) -> Array:
        """For a cut in place of a move. The same pose usually does, and a new search is dear."""
        sooner = hold.copy()
        sooner[:, TIME] += start - hold[0, TIME]
        is_still = scene.bodies[setup.anchor].is_still_from(start)
        if is_still and not mending.is_spoilt(setup, sooner[:4], scene, self._space):
            return sooner
        return self._frame(setup, scene, start, start).keys

    def _move_seconds(self, best: Scored, setup: Setup, now: float) -> float:
        """None at all is a cut."""
        shot, event = self.shot, best.event
        if shot is None or setup.move == "cut":
            return 0
        if setup.move == "crane":
            return RISE_SECONDS
        is_pressing = setup.is_on_cue or (event.kind in BIG and event.start < now + 1)
        if is_urgent(event, self._history, now) or (is_pressing and event.id != self._event.id):
            is_near = best.metres < moves.HURRIES_WITHIN and now >= shot.settles
            has_waited = event.kind in BIG and event.id != self._event.id and now > event.start + 1
            return moves.HURRIED if is_near and not has_waited else 0
        is_reverse = event.id == self._event.id and setup.axis is not None
        may_cut = self._moves.count("cut") < MOST_CUTS and shot.subject != setup.subject
        if may_cut and (is_reverse or best.metres > CUTS_BEYOND):
            return 0
        if is_reverse:
            return moves.HURRIED
        seconds = moves.travel_seconds(best.metres)
        return (
            min(seconds, max(event.start - now, moves.QUICKEST)) if event.kind in BIG else seconds
        )
