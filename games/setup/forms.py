"""The forms that set a game up."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.engine.formats import applies
from games.engine.formats.checking import Fault, setting_faults
from games.engine.ranking.tie_breaks import TIE_BREAKS
from games.setup.following import place_points_under, tie_breaks_under
from games.setup.services import open_settings
from games.setup.stored_settings import rules_with, setting_values, settings_after
from games.setup.words import LABELS, PAIRINGS, changes_in_words, fault_in_words, tie_break_label
from registration.models import Seat
from tournament.events.presets import suggested_rounds
from tournament.limits import MAX_PEOPLE, MAX_ROUNDS, MAX_TABLE_SIZE
from tournament.models import Game
from tournament.rules import SETTING_NAMES
from tournament.web.forms import EditForm
from tournament.web.point_fields import PointsField, PointsListField

# Two settings take several boxes: one for each size of table, and one for each tie-break in turn.
_SIZES = {f"place_points_{size}": size for size in range(MAX_TABLE_SIZE, 1, -1)}
_TURNS = [f"tie_breaks_{turn}" for turn in range(1, len(TIE_BREAKS) + 1)]
_SETTING_OF = dict.fromkeys(_SIZES, "place_points") | dict.fromkeys(_TURNS, "tie_breaks")
_NEVER_BLANK = ("table_size", "pairing", "rounds", "cycles", "win", "loss", "bye")


class GameForm(EditForm):
    """A game's name, equipment and text, and its category where the event has any."""

    def __init__(self, data: QueryDict | None, game: Game, names: list[str]) -> None:
        super().__init__(data, game, names)
        self.initial["name"] = game.label
        if categories := list(game.event.categories.values_list("pk", "name")):
            self.fields["category"] = forms.TypedChoiceField(
                label=capfirst(LABELS["category"]),
                choices=[("", _("Open to everyone")), *categories],
                coerce=int,
                empty_value=None,
                required=False,
                initial=game.category_id,
                show_hidden_initial=True,
                help_text=_("Its members then play among themselves. This freezes at the game's first draw."),
            )
            self.order_fields(["name", "category"])

    def values(self) -> dict[str, Any]:
        return _with_category_id(self.cleaned_data)

    def edits(self) -> dict[str, Any]:
        return _with_category_id(super().edits())


def _with_category_id(values: dict[str, Any]) -> dict[str, Any]:
    return {"category_id" if name == "category" else name: value for name, value in values.items()}


class _TieBreakSelect(forms.Select):
    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["class"] = _needs(value)
        return option


def _needs(tie_break: str) -> str:
    """The classes by which the stylesheet hides a tie-break that does not fit."""
    known = TIE_BREAKS.get(tie_break)
    return " ".join(["for-duels"] * known.duels_only + ["for-scores"] * known.needs_scores) if known else ""


class GameRulesForm(forms.Form):
    """A game's settings. It posts what it showed, so only what was retyped is saved."""

    def __init__(self, data: QueryDict | None, game: Game) -> None:
        values = setting_values(game.rules)
        initial = values | dict(zip(_TURNS, values["tie_breaks"], strict=False))
        initial |= {name: (values["place_points"] or {}).get(str(size)) for name, size in _SIZES.items()}
        super().__init__(data, initial=initial | {"finalists": values["finalists"] or None})
        self.game = game
        # A page opened before the draw still posts everything, and must be told what has frozen since.
        shown = set(SETTING_NAMES if data and "table_size" in data else open_settings(game))
        if "table_size" not in shown:
            shown = {name for name in shown if applies(name, game.rules)}
        if not (values["team_mates_apart"] or game.event.teams.exists()):
            shown.discard("team_mates_apart")
        for name, field in _fields(game).items():
            if _SETTING_OF.get(name, name) in shown:
                field.label = field.label or capfirst(LABELS[name])
                field.required, field.show_hidden_initial = False, True
                self.fields[name] = field

    def sections(self) -> dict[str, list[forms.BoundField]]:
        layout = {
            "play": ["table_size", "pairing", "rounds", "cycles", "sides", "scores", "team_mates_apart"],
            "points": ["win", "draw", "loss", "bye", *_SIZES],
            "tie_breaks": _TURNS,
            "finals": ["finalists", "third_place"],
        }
        return {title: [self[name] for name in names if name in self.fields] for title, names in layout.items()}

    def glossary(self) -> list[tuple[str, str, str]]:
        """Each tie-break's name, explanation and classes."""
        return [(_(known.label), _(known.explained), _needs(name)) for name, known in TIE_BREAKS.items()]

    def edits(self) -> dict[str, Any]:
        """The retyped settings and those that follow them, as in a record's `rules`."""
        return self._retyped() | self._followed()

    def _retyped(self) -> dict[str, Any]:
        """All but the points for places."""
        typed = self.cleaned_data
        values = typed | {
            "tie_breaks": [typed[name] for name in _TURNS if typed.get(name)],
            "finalists": typed.get("finalists") or 0,
        }
        changed = {_SETTING_OF.get(name, name) for name in self.changed_data if name in typed} - {"place_points"}
        return {
            name: values[name]
            for name in SETTING_NAMES
            if name in changed and not (name in _NEVER_BLANK and values[name] in (None, ""))
        }

    def _followed(self) -> dict[str, Any]:
        """The settings that the retyped ones bring with them."""
        retyped, typed, before = self._retyped(), self.cleaned_data, self.game.rules
        after = rules_with(self.game, self.game.settings | retyped)
        lists = {size: typed[name] for name, size in _SIZES.items() if name in self.changed_data and name in typed}
        followed: dict[str, Any] = {}
        if after.at_tables and (lists or after.table_size != before.table_size):
            followed["place_points"] = place_points_under(after, before, lists)
        if "tie_breaks" not in retyped and (names := tie_breaks_under(after, self.game)) != [*before.tie_break_names]:
            followed["tie_breaks"] = names
        return followed

    def also_changed(self) -> str:
        """What is saved otherwise than the boxes showed it, in words."""
        typed, before, followed = self.cleaned_data, setting_values(self.game.rules), self._followed()
        lists = followed.get("place_points") or {}
        if all(typed.get(f"place_points_{size}") == points for size, points in lists.items()):
            followed.pop("place_points", None)
        return changes_in_words({name: [before[name], value] for name, value in followed.items()}, {})

    def clean(self) -> None:
        """Checks the settings together. It overlooks a box that does not apply, since that is out of sight."""
        rules = rules_with(self.game, settings_after(self.game, self.edits()))
        for name in self.fields:
            if not applies(_SETTING_OF.get(name, name), rules) or _SIZES.get(name, 0) > rules.table_size:
                self.errors.pop(name, None)
            elif name in _NEVER_BLANK and self.cleaned_data.get(name, 0) in (None, ""):
                self.add_error(name, self.fields[name].error_messages["required"])
        if not self.errors:
            for fault in setting_faults(rules):
                self.add_error(self._box_of(fault, rules.table_size), fault_in_words(fault))

    def _box_of(self, fault: Fault, table_size: int) -> str | None:
        name = fault.setting
        if name == "place_points":
            name = f"place_points_{fault.values.get('size', table_size)}"
        elif name == "tie_breaks":
            name = next((turn for turn in reversed(_TURNS) if self.data.get(turn) == fault.values["name"]), "")
        return name if name in self.fields else None


def _fields(game: Game) -> dict[str, forms.Field]:
    sizes = [(size, _("Tables of up to %(size)d") % {"size": size}) for size in range(3, MAX_TABLE_SIZE + 1)]
    tie_breaks = [("", "–"), *((name, tie_break_label(name)) for name in TIE_BREAKS)]
    return {
        "table_size": forms.TypedChoiceField(choices=[(2, _("One against one")), *sizes], coerce=int),
        "pairing": forms.ChoiceField(
            choices=PAIRINGS,
            help_text=_("Swiss pairs those on equal points. Lots can be drawn ahead, which shortens the evening."),
        ),
        "rounds": forms.IntegerField(min_value=1, max_value=MAX_ROUNDS, help_text=_advice_on_rounds(game)),
        "cycles": forms.TypedChoiceField(choices=[(1, _("Once")), (2, _("Twice, with a return match"))], coerce=int),
        "sides": forms.BooleanField(help_text=_("Otherwise the players roll a die for it.")),
        "scores": forms.BooleanField(help_text=_("Such as the points made in the game. The desk types them in.")),
        "team_mates_apart": forms.BooleanField(help_text=_("As far as it can be done without repeating a pair.")),
        "win": PointsField(help_text=_("Also for a win on dice, by the referee's decision or by walkover.")),
        "draw": PointsField(help_text=_("Such as 0,5 or ½. Blank if every match must have a winner.")),
        "loss": PointsField(help_text=_("Only for a match that was played: not coming pays nothing.")),
        "bye": PointsField(
            help_text=_("In an odd field one player sits the round out. It does not count as a round win.")
        ),
        **{
            name: PointsListField(label=_("Points for places at a table of %(size)d") % {"size": size})
            for name, size in _SIZES.items()
        },
        **{
            name: forms.ChoiceField(
                label=_("Tie-break %(turn)d") % {"turn": turn}, choices=tie_breaks, widget=_TieBreakSelect
            )
            for turn, name in enumerate(_TURNS, 1)
        },
        "finalists": forms.IntegerField(
            min_value=0,
            max_value=MAX_PEOPLE,
            widget=forms.NumberInput({"placeholder": _("no finals")}),
            help_text=_("After the rounds, this many of the best play for the title."),
        ),
        "third_place": forms.BooleanField(help_text=_("Between the two who lose the semi-finals.")),
    }


def _advice_on_rounds(game: Game) -> str:
    players = game.seats.filter(status=Seat.Status.SEATED).count()
    if players < 2:
        return _("Once people have signed up, a number is suggested here.")
    usual = suggested_rounds(players=players, table_size=game.rules.table_size)
    return _("For this many players (%(players)d) we suggest %(usual)d.") % {"players": players, "usual": usual}
