"""The three kinds of help with a list. The same army, goal, seed and models always give the same advice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Literal

from catalog.engine.findings import Verdict
from catalog.packs.armies import Army, check, report
from catalog.packs.problems import BadInput, quoted, suggestion
from catalog.packs.reading import Source
from catalog.play.seeds import seed_or_new
from catalog.suggestions.differences import Change, changes
from catalog.suggestions.filling import Filler
from catalog.suggestions.judging import Judge, Judged, Owned
from catalog.suggestions.mending import Mender

GOALS = {"legal": "Make it legal", "fill": "Fill the rest", "surprise": "Surprise me"}
MOST_SUGGESTIONS = 3
# The size of a surprise in a game that has no limit of any kind.
UNLIMITED_FIGURES = 12
_SETTINGS = ("format", "faction", "with", "limits")
_KEPT = (*_SETTINGS, "name", "notes", "pack", "release")
_OBSTACLES_SHOWN = 5

# "impossible" is said only when it has been shown. A search that merely fails has "none-found".
Outcome = Literal["found", "not-needed", "none-found", "impossible"]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`army` is legal. `edits` is how many it takes to get there, when the goal is to make a list legal."""

    army: Army
    changes: tuple[Change, ...]
    edits: int | None = None


@dataclass(frozen=True, slots=True)
class Advice:
    """`obstacles` are the findings that even the nearest army still had."""

    goal: str
    seed: int
    outcome: Outcome
    message: str = ""
    suggestions: Sequence[Suggestion] = ()
    obstacles: Sequence[str] = ()
    checks: int = 0


def usual_goal(army: Army) -> str:
    return "fill" if army.verdict is Verdict.LEGAL else "legal"


def advise(army: Army, goal: str, seed: int | None = None, owned: Owned = None) -> Advice:
    """With `owned`, no figure is added that the player has no model for."""
    if goal not in GOALS:
        raise BadInput(f"There is no goal {quoted(goal)}.{suggestion(goal, GOALS)}")
    advice = Advice(goal, seed_or_new(seed), "none-found")
    random = Random(advice.seed)
    judge = Judge(_emptied(army, random, owned) if goal == "surprise" else army, owned)
    if unknown := [f.message for f in judge.start.army.faults if f.where and f.where[0].split("/")[0] in _SETTINGS]:
        message = "No change to the units can make this army legal. Correct its settings first."
        return replace(advice, outcome="impossible", message=message, obstacles=unknown)
    advice = _mend(judge, advice) if goal == "legal" else _fill(judge, advice, random)
    if advice.suggestions:
        advice = replace(advice, outcome="found", message="")
    elif advice.outcome == "none-found":
        within = " It kept to the models that you own." if owned is not None else ""
        obstacles = [finding.message for finding in judge.nearest.army.faults[:_OBSTACLES_SHOWN]]
        advice = replace(advice, message=advice.message + within, obstacles=obstacles)
    return replace(advice, checks=judge.checks)


def advice_json(advice: Advice) -> dict[str, Any]:
    return {
        "goal": advice.goal,
        "seed": advice.seed,
        "outcome": advice.outcome,
        "message": advice.message,
        "obstacles": list(advice.obstacles),
        "suggestions": [
            {
                "changes": [change.text for change in found.changes],
                "edits": found.edits,
                "roster": found.army.document,
                "check": report(found.army, Source("")),
            }
            for found in advice.suggestions
        ],
    }


def _mend(judge: Judge, advice: Advice) -> Advice:
    if judge.start.legal:
        return replace(advice, outcome="not-needed", message="This army is legal already.")
    found = [_suggestion(judge, judged, edits) for judged, edits in Mender(judge, MOST_SUGGESTIONS).search()]
    return replace(advice, suggestions=found, message="None found: the search met no edits that make this army legal.")


def _fill(judge: Judge, advice: Advice, random: Random) -> Advice:
    army, surprise = judge.army, advice.goal == "surprise"
    limited = any(limit > 0 for limit in judge.limits.values())
    most = None if limited else army.meters[-1].limit or (UNLIMITED_FIGURES if surprise else None)
    if not limited and most is None:
        message = "This army has no limit to fill. Give it one in its settings."
        return replace(advice, outcome="not-needed" if judge.start.legal else "none-found", message=message)
    bounds = [meter for meter in army.meters if meter.limit is not None and bool(meter.currency) == limited]
    if judge.start.legal and bounds and all(meter.amount == meter.limit for meter in bounds):
        return replace(advice, outcome="not-needed", message="This army is full already: nothing is left to spend.")
    filler = Filler(judge, random, 1 if surprise else MOST_SUGGESTIONS, None if most is None else int(most))
    found = [_suggestion(judge, judged) for judged in filler.search(flourish=surprise)]
    if surprise:
        message = "None found: the search met no legal army."
    elif judge.start.legal:
        message = "None found: the search met nothing more that fits."
    else:
        message = "None found: adding to this army did not make it legal. Make it legal first."
    return replace(advice, suggestions=found, message=message)


def _emptied(army: Army, random: Random, owned: Owned) -> Army:
    """The army's settings alone. If it needs a faction and has none, it gets one that there are models for."""
    document = {key: value for key, value in army.document.items() if key in _KEPT}
    if "faction" not in document and army.format.one_faction:
        units = (unit for unit in army.game.with_role("unit") if owned is None or owned.get(unit.ref))
        if factions := list(dict.fromkeys(faction.ref for unit in units for faction in unit.factions)):
            document["faction"] = random.choice(factions)
    return check(army.game, document)


def _suggestion(judge: Judge, judged: Judged, edits: int | None = None) -> Suggestion:
    return Suggestion(judged.army, tuple(changes(judge.writer, judged.plan)), edits)
