import django_tables2 as tables
from django.utils.translation import gettext_lazy as _


def _cell(name: str) -> str:
    return f"registration/cells/{name}.html"


class PeopleTable(tables.Table):
    number = tables.TemplateColumn(template_name=_cell("tick"), verbose_name=_("No."), order_by="person__number")
    name = tables.TemplateColumn(
        template_name=_cell("name"), verbose_name=_("Surname and first name"), order_by="order"
    )
    games = tables.TemplateColumn(template_name=_cell("seats"), verbose_name=_("Games"), orderable=False)
    notes = tables.TemplateColumn(template_name=_cell("notes"), verbose_name=_("Notes"), orderable=False)
    presence = tables.TemplateColumn(
        template_name=_cell("presence"), verbose_name=_("Presence"), order_by=("person__checked_in", "order")
    )

    class Meta:
        attrs = {"class": "table people", "tbody": {"data-hold": ""}}
        row_attrs = {"data-key": lambda record: record.person.number}
        empty_text = _("Nobody matches.")
        order_by = "name"
