"""Sentences that say why one plan is better than another."""

from collections import Counter
from collections.abc import Sequence

from bots.analysis.analyst import Analyst, Contrast, Outlook, Plan
from bots.policy import S
from engine import Move

NOTHING_BETTER = "No better turn was found."
MOST_SOURCES = 3
SHORT_TURN = 3
"""In phrases."""


def advice(analyst: Analyst[S], state: S, seat: int, best: Plan[S]) -> str:
    """Return what a plan does, and how it compares with the best that is unlike it."""
    said = told(analyst, state, seat, best.moves)
    first = analyst.phrases(state, seat, best.moves[:1], brief=False)[0]
    is_told = first.startswith(said[0])
    sentences = [in_order([first, *said[is_told:]])]
    if effects := _effects(analyst.contrast(best.state, state, seat, spared=0, more="")):
        sentences.append(f"It {effects}")
    for plan in analyst.plans(state, seat):
        if departure := _departure(said, told(analyst, state, seat, plan.moves)):
            sentences.append(f"{departure} {_shortfall(analyst, best.outlook - plan.outlook)}")
            break
    else:
        sentences.append(f"You can then expect to finish on about {_points(best.outlook.score)}")
    return " ".join(f"{sentence}." for sentence in sentences)


def criticism(
    analyst: Analyst[S], seat: int, better: S, played: S, gain: Outlook, loss: float
) -> str:
    """Return what the better turn would have changed, and what that is worth."""
    effects = _effects(analyst.contrast(better, played, seat, spared=-gain.spoilt, more=" more"))
    worth = f"about {_points(loss)}{_sources(analyst, gain)}"
    reason = f"It {effects}: {worth}." if effects else f"It gains {worth}."
    if gain.rivals.size and (harm := -gain.rivals.min()) >= analyst.noise:
        rival = int(gain.rivals.argmin())
        reason += f" It also costs {{{rival + (rival >= seat)}}} about {_points(harm)}."
    return reason


def told(analyst: Analyst[S], state: S, seat: int, moves: Sequence[Move]) -> list[str]:
    """Return the moves in brief or, if that leaves nothing, in full."""
    brief = analyst.phrases(state, seat, moves, brief=True)
    return brief or analyst.phrases(state, seat, moves, brief=False)


def in_order(phrases: Sequence[str]) -> str:
    """Join commands, as in "Plant Aster twice, then attract a Bee"."""
    runs: list[tuple[str, int]] = []
    for phrase in phrases:
        repeats = runs.pop()[1] if runs and runs[-1][0] == phrase else 0
        runs.append((phrase, repeats + 1))
    first, *rest = (text + {1: "", 2: " twice"}.get(n, f" {n} times") for text, n in runs)
    rest = [lowered(text) for text in rest]
    return ", ".join([first, *rest[:-1], *[f"then {last}" for last in rest[-1:]]])


def instead(best: Sequence[str], played: Sequence[str]) -> str:
    """Return the better turn as a command. Of a long one, only what differs is told."""
    changed = [new for new, old in zip(best, played, strict=False) if new != old]
    if len(best) == len(played) > SHORT_TURN and 0 < len(changed) <= len(best) / 2:
        return f"do the same, but {lowered(in_order(changed))}"
    return lowered(in_order(best))


def lowered(text: str) -> str:
    return text[0].lower() + text[1:]


def listed(parts: Sequence[str]) -> str:
    """Join phrases, with a comma before the last where one has an "and" of its own."""
    joint = ", and " if any(" and " in part for part in parts) else " and "
    return joint.join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def _effects(contrast: Contrast) -> str:
    return ", but ".join(filter(None, [listed(contrast.costs), listed(contrast.gains)]))


def _departure(best: list[str], other: list[str]) -> str:
    """The first thing that tells another plan from the best, as the subject of a sentence."""
    for phrase in Counter(other) - Counter(best):
        return f"The next best plan, with “{phrase}”{' again' * (phrase in best)},"
    for phrase in Counter(best) - Counter(other):
        return f"The next best plan, without “{phrase}”{' again' * (phrase in other)},"
    return ""


def _shortfall(analyst: Analyst[S], gain: Outlook) -> str:
    if gain.score >= 1:
        return f"is about {_points(gain.score)} worse{_sources(analyst, gain)}"
    if gain.lead <= -1:
        return "looks as good now, but leads to worse turns"
    return "leaves your rivals better off" if gain.lead >= 1 else "is about as good"


def _sources(analyst: Analyst[S], gain: Outlook) -> str:
    """The fewest categories that hold most of what is gained."""
    ranked = sorted(zip(gain.points.tolist(), analyst.sources.values(), strict=True), reverse=True)
    half = sum(points for points, _ in ranked if points > 0) / 2
    for count in range(1, MOST_SOURCES + 1):
        if sum(points for points, _ in ranked[:count]) > half:
            return f", mostly from {listed([source for _, source in ranked[:count]])}"
    return f", from many sources but above all {ranked[0][1]}"


def _points(points: float) -> str:
    whole = round(round(points, 1))
    return "half a point" if whole == 0 < points else f"{whole} point{'' if whole == 1 else 's'}"
