from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from registration.forms.fields import PhoneField
from registration.models import Person
from tournament.forms.base import EditForm


class PersonForm(EditForm):
    def __init__(self, data: QueryDict | None, person: Person) -> None:
        names = ["first_name", "last_name", "phone", "minor", "guardian", "signed_up_at", "hidden"]
        super().__init__(data, person, names)
        self.fields["phone"] = PhoneField(label=_("Phone"), required=False, show_hidden_initial=True)
        self.initial["phone"] = person.phone_to_read
