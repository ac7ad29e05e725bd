import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("library", "0002_listing"),
    ]

    operations = [
        migrations.CreateModel(
            name="Content",
            fields=[
                (
                    "release",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="content",
                        serialize=False,
                        to="library.release",
                    ),
                ),
                ("canonical", models.BinaryField()),
            ],
        ),
        migrations.RunSQL(
            "INSERT INTO library_content (release_id, canonical) SELECT id, content FROM library_release"
        ),
        migrations.RemoveIndex(model_name="release", name="library_listing"),
        migrations.RemoveField(model_name="release", name="content"),
    ]
