from django.contrib.auth.models import AbstractUser
from django.db import models

LONGEST_NAME = 100


class User(AbstractUser):
    pass


class Token(models.Model):
    """Lets a script act as its user. Only a hash is kept; `start` tells one token from another."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=LONGEST_NAME)
    digest = models.CharField(max_length=64, unique=True)
    start = models.CharField(max_length=12)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateField(null=True)

    def __str__(self) -> str:
        return self.name
