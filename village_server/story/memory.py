"""Remembering, forgetting and recall."""

from collections.abc import Collection, Iterable

from village_server.story.state import Memory, State
from village_server.story.terms import Speaker, Venue

MOST_MEMORIES = 150
FADING = 0.995  # An hour.
# Importance, by kind.
PASSING, HEARSAY, SKETCH, BEAT, TURNING_POINT = 1, 3, 4, 7, 9


def remember(state: State, who: Speaker, memory: Memory) -> None:
    memories = state.memories[who]
    memories[memory.id] = memory
    if len(memories) > MOST_MEMORIES:
        least = min(memories.values(), key=lambda each: (each.importance, each.recalled))
        del memories[least.id]


def refresh(state: State, who: Speaker, memory: Memory, hour: float) -> None:
    if memory.id in state.memories[who]:
        state.memories[who].change(memory.id, recalled=hour)


def sayable(state: State, who: Speaker, among: Collection[Speaker]) -> list[Memory]:
    """Those worth telling that give away no secret to anyone present."""
    return [
        memory
        for memory in state.memories[who].values()
        if memory.importance >= HEARSAY
        and all(secret in state.knowledge[each] for secret in memory.secrets for each in among)
    ]


def _rescaled(values: list[float]) -> list[float]:
    least, most = min(values), max(values)
    return [(value - least) / (most - least) if most > least else 0.5 for value in values]


def recall(
    memories: Iterable[Memory],
    hour: float,
    company: Collection[Speaker] = (),
    place: Venue | None = None,
) -> list[Memory]:
    """The most apt first, by recency, importance and relevance. It changes nothing."""
    found = sorted(memories, key=lambda memory: memory.id)
    if not found:
        return []
    recency = [FADING ** max(0, hour - memory.recalled) for memory in found]
    importance = [float(memory.importance) for memory in found]
    relevance = [sum(w in company for w in m.witnesses) + 0.5 * (m.place == place) for m in found]
    terms = zip(*map(_rescaled, (recency, importance, relevance)), strict=True)
    scored = sorted(zip(map(sum, terms), found, strict=True), key=lambda pair: -pair[0])
    return [memory for _, memory in scored]
