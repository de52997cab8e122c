"""Every relative link, source path and `python -m` module that the docs name exists."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
PACKAGES = ["benchmarks", "bots", "engine", "games", "portal", "tests"]
FOLDERS = [*PACKAGES, ".ci", "deploy", "docs", "requirements", "templates"]

FULL_PATH = re.compile(rf"(?<![\w/.-])(?:{'|'.join(map(re.escape, FOLDERS))})/[\w./*-]*[\w/*]")
SHORT_PATH = re.compile(r"[\w/-]+\.(?:py|js|css|html)")
MODULE = re.compile(r"python -m ([\w.]+)")
PLACEHOLDER = re.compile(r"NAME|APP")

markdown = MarkdownIt().enable("table")
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(page: Path) -> Iterator[Token]:
    for token in markdown.parse(page.read_text(encoding="utf-8")):
        yield token
        yield from token.children or []


def anchors(page: Path) -> set[str]:
    """The ids that GitHub gives to the page's headings."""
    parsed = markdown.parse(page.read_text(encoding="utf-8"))
    titles = [parsed[i + 1].content for i, each in enumerate(parsed) if each.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page: Path) -> Iterator[tuple[Path, str]]:
    """The file and the anchor of each relative link and image."""
    for token in tokens(page):
        if address := token.attrGet("href") or token.attrGet("src"):
            url = urlsplit(address)
            if not url.scheme:
                target = page.parent / unquote(url.path) if url.path else page
                yield target.resolve(), url.fragment


def broken_links(page: Path) -> list[str]:
    return [
        f"{target.name}#{anchor}" if anchor else target.name
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


@cache
def source_files() -> list[str]:
    found = [*ROOT.iterdir(), *(path for name in FOLDERS for path in (ROOT / name).rglob("*"))]
    return [
        path.relative_to(ROOT).as_posix()
        for path in found
        if path.is_file() and "__pycache__" not in path.parts
    ]


def exists(*patterns: str) -> bool:
    patterns = tuple(PLACEHOLDER.sub("*", pattern) for pattern in patterns)
    return any(fnmatchcase(file, pattern) for pattern in patterns for file in source_files())


def missing_sources(page: Path) -> Iterator[str]:
    """A path from the repository's root must be exact. A shorter one may be in any folder."""
    for token in tokens(page):
        if token.type not in ("code_inline", "code_block", "fence"):
            continue
        code = token.content
        if SHORT_PATH.fullmatch(code) and not exists(code, f"*/{code}"):
            yield code
            continue
        for path in FULL_PATH.findall(code):
            if not exists(path, f"{path.rstrip('/')}/*"):
                yield path
        for module in MODULE.findall(code):
            path = module.replace(".", "/")
            if not exists(f"{path}.py", f"{path}/__main__.py"):
                yield module


@every_page
def test_links_lead_to_a_file_and_a_heading(page):
    assert broken_links(page) == []


@every_page
def test_source_paths_exist(page):
    assert list(missing_sources(page)) == []


def test_the_readme_links_to_every_page():
    readme = ROOT / "README.md"
    assert set(PAGES) - {target for target, _ in links(readme)} == {readme}


def test_the_checks_find_what_is_missing(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# A title\n"
        "[a](#a-title) [b](#gone) [c](gone.md) ![d](gone.png) [e](https://example.org/gone)\n"
        "`portal/APP/tasks.py` `settings.py` `portal/gone/` `gone.py` `python -m benchmarks.gone`\n"
    )
    assert broken_links(page) == ["page.md#gone", "gone.md", "gone.png"]
    assert list(missing_sources(page)) == ["portal/gone/", "gone.py", "benchmarks.gone"]
