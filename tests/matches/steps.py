"""Someone who holds one of a match's keys, and uses it through the API."""

import pypdfium2
from rest_framework.test import APIClient

PATROL = "4x Spearmen\n3x Archers\nKnights\nCatapult"


class Key:
    def __init__(self, described):
        self.key, self.number, self.invitation = described["key"], described["player"], described["invitation"]
        self.page = f"/matches/{self.key}/"

    def call(self, method, path="", **body):
        options = {"format": "multipart" if "file" in body else "json"} if method != "get" else {}
        return getattr(APIClient(), method)(f"/api/v1/matches/{self.key}/{path}", body, **options)

    def ok(self, method, path="", **body):
        answer = self.call(method, path, **body)
        assert answer.status_code < 300, answer.content
        return answer.json() if answer.content else None

    def refused(self, method, path="", status=400, **body):
        answer = self.call(method, path, **body)
        assert answer.status_code == status, answer.content
        return answer.json()["detail"]

    @property
    def guest(self):
        return Key({"key": self.invitation, "player": None, "invitation": None})

    def join(self, name, faction="Humans", text=None):
        player = Key(self.guest.ok("post", "players/", name=name, faction=faction))
        if text:
            player.submit(text=text)
        return player

    def submit(self, **hand_in):
        return self.ok("post", "submissions/", **hand_in)

    def players(self, **query):
        return self.ok("get", "players/", page_size=500, **query)["results"]


def messages(entrant):
    return " ".join(finding["message"] for finding in entrant["check"]["findings"])


def pdf_text(content):
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)).split())
