from django.db import migrations


class Migration(migrations.Migration):
    """A seeded stage now says what this column did."""

    dependencies = [("tournament", "0006_pending_scrub"), ("games", "0008_stages")]

    operations = [migrations.RemoveField("game", "finals_drawn")]
