"""Taking a Skill Tile, and the race for the last copy of one.

In a simultaneous stretch, a tile that a seat earlier in turn order might yet be denied is only
claimed. The claim waits until those seats have finished, or can no longer earn a skill.
"""

from collections.abc import Sequence

from engine import Event
from engine.moves import Move, move
from games.rosalie.ability import Ability
from games.rosalie.rules.gains import SKILL_STEP, activate
from games.rosalie.rules.steps import decision, effect, settle
from games.rosalie.skills import SKILLS
from games.rosalie.table import Estate, Step, Table
from games.rosalie.terms import MILESTONE_FLAGS, SKILL_COPIES, Phase

CLAIM = "claim"


def copies_left(table: Table, skill: Ability) -> int:
    return SKILL_COPIES - sum([skill in estate.abilities for estate in table.estates])


@decision("skill", automatic=True)
def skills_to_take(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return [
        move("skill", skill.id)
        for skill in SKILLS.values()
        if skill not in estate.abilities and copies_left(table, skill)
    ]


@decision(CLAIM)
def keep_waiting(table: Table, estate: Estate, step: Step) -> Sequence[Move]:
    return ()


@effect("skill")
def take_skill(table: Table, estate: Estate, skill_id: str) -> None:
    estate.pop()
    skill = SKILLS[skill_id]
    if table.phase is not Phase.ACTIONS and len(table.estates) > SKILL_COPIES:
        table.barriers += 1
        if _contested(table, estate, skill):
            estate.push(Step(CLAIM, skill_id))
            return
    activate(table, estate, skill)


def settle_claims(table: Table) -> None:
    for seat in table.order:
        estate = table.estates[seat]
        if not estate.steps or estate.steps[-1].kind != CLAIM:
            continue
        skill = SKILLS[estate.steps[-1].what]
        if not copies_left(table, skill):
            estate.pop()
            estate.push(SKILL_STEP)
            if table.log is not None:
                loss = f"loses the last {skill.name} tile to an earlier player, and chooses again"
                table.log.append(Event(f"{table.who(seat)} {loss}."))
        elif _contested(table, estate, skill):
            continue
        else:
            estate.pop()
            activate(table, estate, skill)
        table.barriers += 1
        settle(table, estate)


def _contested(table: Table, estate: Estate, skill: Ability) -> bool:
    earlier = [table.estates[seat] for seat in table.order[: table.order.index(estate.seat)]]
    rivals = [e for e in earlier if skill not in e.abilities and _may_earn_skill(table, e)]
    return len(rivals) >= copies_left(table, skill)


def _may_earn_skill(table: Table, estate: Estate) -> bool:
    """Whether a seat could still come to choose a skill in this stretch. It may err towards yes."""
    kinds = [step.kind for step in estate.steps]
    if "skill" in kinds or CLAIM in kinds:
        return True
    if not kinds:
        return False
    if "contracts" in kinds:
        furthest = estate.award + len(estate.contracts[0])
        if any(estate.award < space <= furthest for space in table.box.values.award.skills):
            return True
    flags = [flower.flag for flower in (*estate.flowers, *estate.seedlings[0])]
    return not estate.milestone and flags.count(table.milestone_flag) >= MILESTONE_FLAGS
