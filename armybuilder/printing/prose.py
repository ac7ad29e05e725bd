"""Authors' Markdown as HTML: no raw HTML, no images, and no headings that would enter the page's outline."""

import re
from functools import lru_cache

from django.utils.html import escape
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from armybuilder.printing.content import Passage

_MARKDOWN = MarkdownIt("js-default").disable("image")


@lru_cache(maxsize=2048)
def markdown(text: str) -> SafeString:
    html = re.sub(r"<h\d>", '<p class="ab-subhead">', _MARKDOWN.render(text))
    return SafeString(re.sub(r"</h\d>", "</p>", html).replace("<a href", '<a rel="nofollow ugc" href').strip())


@lru_cache(maxsize=2048)
def passage_html(passage: Passage) -> SafeString:
    html = markdown(passage.text)
    stop = "." if html and not passage.cost and passage.heading[-1:].isalnum() else ""
    lead = f'<b class="ab-lead">{escape(passage.heading)}{stop}</b> ' if passage.heading else ""
    lead += f'<i class="ab-cost">({escape(passage.cost)})</i> ' if passage.cost else ""
    if html.startswith("<p>"):
        return SafeString(f"<p>{lead}{html.removeprefix('<p>')}")
    return SafeString(f"<p>{lead}</p>{html}") if lead else html
