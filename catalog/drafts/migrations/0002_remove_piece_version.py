from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("drafts", "0001_initial")]

    operations = [migrations.RemoveField(model_name="piece", name="version")]
