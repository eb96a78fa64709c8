"""The results as rows for a spreadsheet."""

from django.utils.translation import gettext as _

from standings.evening import Evening
from standings.paper.rounds import turns
from standings.tables import Names, place_note, title_of
from tournament.spreadsheets import Rows


def file_name(evening: Evening, *, for_publishing: bool) -> str:
    """Without an extension. A file has no other place to say that it is not final."""
    words = [evening.play.event.slug, _("results")]
    words += [] if evening.standings.final else [_("not final")]
    words += [_("for publishing")] if for_publishing else []
    return "-".join(words).replace(" ", "-")


def all_sheets(evening: Evening, names: Names) -> dict[str, Rows]:
    # Numbered, so that no game's name can replace the first sheet.
    games = {f"{at + 1}. {game.label}": _game_rows(evening, at, names) for at, game in enumerate(evening.play.games)}
    return {title_of(evening, None): general_rows(evening, names)} | games


def general_rows(evening: Evening, names: Names) -> Rows:
    """It holds each game's score and place too, so one CSV file tells the whole evening."""
    tables, labels = evening.standings.games, [game.label for game in evening.play.games]
    header = [_("Place"), _("Start number"), _("Player"), _("Points"), _("Games won"), _("Round wins")]
    for label in labels:
        header += [_("%(game)s: points") % {"game": label}, _("%(game)s: place") % {"game": label}]
    rows: list[list[str | int | None]] = [[*header, _("Dropped games"), _("Notes")]]
    for number, row in evening.standings.general.items():
        if number in names:
            cells: list[str | int | None] = [
                row.place,
                number,
                names[number],
                row.points,
                row.games_won,
                row.round_wins,
            ]
            for own in (table.rows.get(number) for table in tables):
                cells += [own.score, own.place] if own and own.takes_part else [None, None]
            rows.append([*cells, ", ".join(labels[at] for at in row.dropped), place_note(evening, row)])
    return rows


def _game_rows(evening: Evening, position: int, names: Names) -> Rows:
    played = evening.record.games[position]
    rounds, drawn = turns(played, evening.record.rules), range(len(played.rounds))
    header = [_("Place"), _("Start number"), _("Player"), _("Points before the bonus"), _("Bonus"), _("Round wins")]
    header += [_("Opponents' points"), *(_("Round %(number)s") % {"number": index + 1} for index in drawn), _("Notes")]
    return [
        header,
        *(
            [
                *(row.place, number, names[number], row.points, row.bonus, row.round_wins, row.opponents_points),
                *(rounds[number][index].points for index in drawn),
                place_note(evening, row),
            ]
            for number, row in evening.standings.games[position].rows.items()
        ),
    ]
