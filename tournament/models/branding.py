"""The organiser's branding. It has tables of its own, so that reading an event never reads a picture."""

from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournament.limits import MAX_NAME_LENGTH
from tournament.models.event import Event


class Branding(models.Model):
    """An event's crest, logos and line about funding. It has no row until its organiser sets one of them."""

    event = models.OneToOneField(Event, models.CASCADE, related_name="branding")
    funding = models.CharField(
        _("line about funding"),
        max_length=200,
        blank=True,
        help_text=_("Shown with the logos, such as “Co-financed from the budget of the commune of Lipowo”."),
    )

    @cached_property
    def _pictures(self) -> list["Picture"]:
        return list(self.pictures.defer("content"))

    @property
    def crest(self) -> "Picture | None":
        return next((picture for picture in self._pictures if picture.is_crest), None)

    @property
    def logos(self) -> list["Picture"]:
        return [picture for picture in self._pictures if not picture.is_crest]


class Picture(models.Model):
    """The crest, or a sponsor's logo. The file is in the database so that backups hold it."""

    branding = models.ForeignKey(Branding, models.CASCADE, related_name="pictures")
    is_crest = models.BooleanField(default=False)
    position = models.PositiveIntegerField(default=0)
    # Whose it is, for those who cannot see it.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # The content's hash and its extension, so an address always means the same picture.
    file_name = models.CharField(max_length=80, db_index=True)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    # Last, so that SQLite reads the other columns without passing through it.
    content = models.BinaryField()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["branding"], condition=models.Q(is_crest=True), name="one_crest")
        ]

    def get_absolute_url(self) -> str:
        return reverse("branding_picture", args=[self.file_name])
