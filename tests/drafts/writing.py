"""What an author does to a draft, directly and through its forms."""

from dataclasses import dataclass
from pathlib import Path

from lxml import html

from armybuilder.printing.compose.layouts import lint_layouts
from catalog.drafts import editing, history, importing
from catalog.drafts.opening import game_of_draft

SHEETS = Path(__file__).parent.parent / "exchange" / "samples"


@dataclass
class Desk:
    draft: object
    author: object

    @property
    def game(self):
        self.draft.refresh_from_db()
        return game_of_draft(self.draft)

    @property
    def url(self):
        return f"/drafts/{self.draft.pack.slug}/"

    def read(self, ref):
        self.draft.refresh_from_db()
        return editing.read(self.draft, ref)

    def add(self, group, **value):
        return editing.add(self.draft, self.author, group, value, check=lint_layouts)

    def save(self, ref, value, based_on=None, force=False):
        based_on = based_on or self.draft.revision
        return editing.save(self.draft, self.author, {ref: value}, based_on=based_on, check=lint_layouts, force=force)

    def change(self, ref, **keys):
        return self.save(ref, self.read(ref) | keys)

    def set(self, ref, **fields):
        return self.change(ref, fields=self.read(ref).get("fields", {}) | fields)

    def delete(self, ref, force=False):
        editing.delete(self.draft, self.author, ref, force=force)

    def undo(self, revision=None):
        history.undo(self.draft, self.author, revision or self.draft.revision)

    def import_(self, content, remove=None, **choices):
        upload, chosen = importing.keep(self.draft, "units.csv", content), importing.Choices(**choices)
        based_on = self.draft.revision
        return importing.carry_out(self.draft, self.author, upload, chosen, based_on=based_on, remove_missing=remove)[0]


class Form:
    """An editor form, filled in by its labels and posted as a browser without scripts would post it."""

    def __init__(self, client, url):
        self.client, self.url = client, url
        self._show(client.get(url))

    def _show(self, response):
        self.response = response
        if response.status_code != 302:
            self.form = html.fromstring(response.content.decode()).get_element_by_id("form")

    @property
    def text(self):
        return " ".join(self.form.text_content().split())

    def control(self, label):
        by_label = "//*[@id=//label[normalize-space()=$label]/@for]"
        return self.form.xpath(f"{by_label} | //*[@aria-label=$label]", label=label)[-1]

    def fill(self, **texts):
        for label, text in texts.items():
            self.control(label).value = text
        return self

    def press(self, label, **more):
        button = self.form.xpath(".//button[starts-with(normalize-space(), $label)]", label=label)[-1]
        return self.send(button.get("value"), **more)

    def send(self, action, **more):
        data = {"do": [action], **more}
        for control in self.form.inputs:
            if control.name and control.get("type") != "file":
                if control.get("type") not in ("checkbox", "radio"):
                    data.setdefault(control.name, []).append((control.value or "").replace("\n", "\r\n"))
                elif control.checked:
                    data.setdefault(control.name, []).append(control.get("value"))
        self._show(self.client.post(self.url, data))
        return self
