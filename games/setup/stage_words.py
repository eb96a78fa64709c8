"""How players enter a stage and are dealt into its groups, as sentences."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.formats import applies
from tournament.events.proposal import Plan
from tournament.rules import Rules
from tournament.web.point_fields import points_text


def plan_in_words(plan: Plan) -> str:
    """Such as "4 groups of 5; the best 2 go on; 47 matches, about 2 hours"."""
    sizes = plan.sizes
    size = str(sizes[0]) if sizes[0] == sizes[-1] else f"{sizes[-1]}–{sizes[0]}"
    groups = ngettext("%(count)d group of %(size)s", "%(count)d groups of %(size)s", len(sizes))
    each = plan.field // plan.groups
    going_on = ngettext("the best %(count)d goes on", "the best %(count)d go on", each) % {"count": each}
    matches = ngettext("%(count)d match", "%(count)d matches", plan.matches) % {"count": plan.matches}
    return f"{groups % {'count': len(sizes), 'size': size}}; {going_on}; {matches}, {_about(plan.minutes)}."


def _about(minutes: int) -> str:
    hours, half = divmod(round(minutes / 30), 2)
    if minutes < 55:
        return _("about %(minutes)d min") % {"minutes": minutes}
    if half:
        return _("about %(hours)d½ hours") % {"hours": hours}
    return ngettext("about %(hours)d hour", "about %(hours)d hours", hours) % {"hours": hours}


def entering(rules: Rules, before: Rules | None, *, follows_players: bool) -> Iterator[str]:
    """Who comes from the stage before. While the groups follow the players, only the number from each is known."""
    if before is None:
        return
    if not rules.field:
        yield _("Everyone goes on from the stage before.")
    elif not follows_players and (before.groups == 1 or before.by_levels):
        yield _("How many go on from the stage before: the best %(count)d.") % {"count": rules.field}
    else:
        each, others = divmod(rules.field, before.groups)
        if each:
            yield _("How many go on from each group: the best %(count)d.") % {"count": each}
        if others:
            words = _("From place %(place)d in the groups, by points per match: the best %(count)d.")
            yield words % {"place": each + 1, "count": others}
    if rules.carry:
        yield _("Everyone keeps their points from the stage before.")


def dealing(rules: Rules, before: Rules | None, *, follows_players: bool, has_seeded: bool) -> Iterator[str]:
    in_order = rules.seeding == "order" and bool(before or has_seeded)
    if rules.is_bracket:
        if not in_order:
            yield _("Places in the bracket are drawn by lot.")
        elif before is None:
            yield _("The seeded players meet as late as they can, and the rest are placed by lot.")
        else:
            yield _("Places in the bracket follow the results of the stage before.")
        return
    if follows_players:
        yield _("Play is in groups, whose number depends on the number of players.")
    elif rules.groups > 1:
        yield _("Groups: %(count)d.") % {"count": rules.groups}
    else:
        return
    if not in_order:
        yield _("They are drawn by lot.")
    elif rules.by_levels:
        yield _("The strongest play in group A, the next in B, and so on.")
    else:
        yield _("The strongest are spread evenly over them.")


def particulars(rules: Rules) -> Iterator[str]:
    if rules.annul_leavers and applies("annul_leavers", rules):
        yield _("If someone leaves having played fewer than half of their matches, none of them counts for anyone.")
    if rules.at_tables and rules.least_at_table > 2 and not rules.is_bracket:
        words = _("A table has at least %(least)d. Those left over sit the round out in turn, for %(points)s pts.")
        yield words % {"least": rules.least_at_table, "points": points_text(rules.bye)}


def dealing_by_hand(rules: Rules, before: Rules | None, *, has_seeded: bool) -> Iterator[str]:
    if rules.is_bracket:
        if before and before.groups > 1 and not before.by_levels and rules.seeding == "order":
            yield _(
                "Number the group winners first, then those in second place, and so on, each by points per match. "
                "Keep a group's first two in different halves."
            )
        elif rules.field and rules.seeding == "order":
            words = _("Finals: number the best %(count)d in the table's order. A tie across that cut throws first.")
            yield words % {"count": rules.field}
        elif before and rules.seeding == "order":
            yield _("Number the players in the table's order.")
        elif has_seeded and rules.seeding == "order":
            yield _("If the bracket is not drawn yet, number the seeded players first, and the rest by lot.")
        else:
            yield _("If the bracket is not drawn yet, number the players by lot.")
    elif rules.groups > 1:
        if rules.seeding == "lot":
            yield _("If the groups are not drawn yet, deal the players into them by lot.")
        elif rules.by_levels:
            yield _("If the groups are not drawn yet, list the players from the strongest, and cut the list into them.")
        else:
            yield _(
                "If the groups are not drawn yet, list the players from the strongest, by lot where that is not known, "
                "and deal them there and back: A, B, C, C, B, A."
            )
        yield _("Then take each group by itself.")
