from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("registration", "0009_lineups")]

    operations = [migrations.RemoveField(model_name="fingerprint", name="event")]
