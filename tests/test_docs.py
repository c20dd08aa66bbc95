import re

import pytest

from bot.game.help import topics
from tests.docs import DOCS, reference
from tests.journeys.touring import registered

PAGES = [
    *(DOCS.parent / name for name in ("README.md", "CONTRIBUTING.md")),
    *sorted(DOCS.glob("*.md")),
]
SOURCE = [
    path for package in ("bot/game", "bot/rules") for path in (DOCS.parent / package).rglob("*.py")
]


async def test_the_command_reference_is_complete(empty):
    assert (DOCS / "commands.md").read_text() == reference(empty), "run: make docs"


async def test_the_command_reference_names_each_command_once_with_its_options(empty):
    entries = re.split(r"^- ", reference(empty).partition("## For players")[2], flags=re.M)
    for name, command in registered(empty).items():
        [entry] = [text for text in entries if text.startswith((f"`{name}`:", f"{name}\n"))]
        options = [option["name"] for option in command.get("options") or []]
        assert [option for option in options if f"`{option}`" not in entry] == []


async def test_every_command_that_a_doc_or_a_card_names_exists(empty):
    commands = registered(empty)
    groups = {name.split()[0] for name in commands if name.startswith("/") and " " in name}
    texts = [
        *(path.read_text() for path in PAGES + SOURCE),
        *(topic.text for topic in topics().values()),
    ]
    named = {
        mention
        for text in texts
        for mention in re.findall(rf"(?<![\w/])((?:{'|'.join(groups)}) [a-z-]+)(?=[`.,: ])", text)
    }
    known = {" ".join(name.split()[:2]) for name in commands}
    assert len(named) > 50
    assert {mention for mention in named - known if not mention.endswith(" and")} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_lead_somewhere(page):
    for link, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text()):
        target = page.parent / link if link else page
        headings = re.findall(r"^#+ (.+)", target.read_text(), flags=re.M)
        assert anchor in [
            re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
        ]
