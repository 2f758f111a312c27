"""Plays for crewing a ship, its stations and its jump."""

from catalog.stats.enums import Arc
from combat.encounter.commands.crews import CrewShip
from combat.encounter.commands.stations import DoJob, MakeJump, jobs_of
from combat.rules.combatant import Role
from combat.rules.stations import posts
from tests.combat.encounter.random_commands import play
from tests.combat.fights import code


@play(CrewShip, 1.5)
def crew_ship(pick):
    craft = pick.fight.find(pick.who(lambda who: who.can_be_boarded))
    if craft and craft.can_be_boarded and pick.chance(0.5):
        return CrewShip(craft.id, posts.best_crew(pick.table, craft, CrewShip.hands(pick.table, craft)))
    roles = {who: pick.maybe(pick.one_of(Role), 0.8) for who in pick.several(lambda who: who.is_character)}
    return CrewShip(craft.id if craft else "", roles)


@play(DoJob, 4)
def do_job(pick):
    who = pick.fight.find(pick.who(lambda who: DoJob.applies(pick.table, who)))
    found = jobs_of(pick.table, who) if who else []
    if not found or pick.chance(0.1):
        split = {pick.one_of(Arc): code("+1"), pick.one_of(Arc): code("+2")}
        return DoJob(who.id if who else "", Role.SHIELDS, split=split)
    station = pick.one_of(sorted({job.station for job in found}))
    job = pick.one_of(job for job in found if job.station is station)
    return DoJob(who.id, job.station, job.key, pick.maybe(1, 0.1, otherwise=0))


@play(MakeJump, 0.4)
def make_jump(pick):
    return MakeJump(pick.who(lambda who: MakeJump.applies(pick.table, who)))
