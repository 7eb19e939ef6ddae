"""A release's manual: the words that it shows as code, and its snippets."""

import re
import subprocess
from typing import NamedTuple

_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```\n", re.DOTALL | re.MULTILINE)
_PROGRAMS = ("python", "sh", "c", "cpp", "cmake")


class Manual:
    """The README and the users' pages, as they stood at a commit."""

    def __init__(self, commit):
        def git(*words):
            return subprocess.check_output(["git", *words], encoding="utf-8")

        paths = git("ls-tree", "-r", "--name-only", commit, "README.md", "docs").split()
        self.pages = {
            path: git("show", f"{commit}:{path}")
            for path in paths
            if path.endswith(".md") and path != "docs/contributing.md"
        }
        self._text = "\n".join(self.pages.values())
        blocks = [code for _, code in _BLOCK.findall(self._text)]
        self._code = "\n".join(blocks + re.findall(r"`(.+?)`", _BLOCK.sub("", self._text)))
        self._words = set(re.findall(r"\w+", self._code)) | set(re.findall(r"[\w-]+", self._code))

    def shows(self, word):
        return word in self._words

    def calls(self, name):
        return re.search(rf"\b{name}\(", self._code) is not None

    def shows_default(self, argument, default):
        """Whether a table has a row that starts with the argument and that default."""
        value = re.escape(default.strip("'"))
        row = rf"^\| `{argument}` \| `?\"?{value}\"?`? \|"
        without_commas = re.sub(r"(?<=\d),(?=\d)", "", self._text)
        return re.search(row, without_commas, re.MULTILINE) is not None

    def snippets(self):
        """As Markdown that `read_snippets` takes."""
        return "\n".join(
            f"## {path}\n\n" + "\n".join(blocks)
            for path, text in self.pages.items()
            if (blocks := [found[0] for found in _BLOCK.finditer(text) if found[1] in _PROGRAMS])
        )


class Snippet(NamedTuple):
    language: str
    code: str


def read_snippets(release):
    """By page."""
    text = (release / "snippets.md").read_text(encoding="utf-8")
    _, *parts = re.split(r"^## (\S+\.md)$", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], map(snippets_in, parts[1::2]), strict=True))


def snippets_in(page):
    """In order. A block of plain shell commands gives a snippet for each."""
    return [
        Snippet(language, code)
        for language, block in _BLOCK.findall(page)
        for code in (_commands(block) if language == "sh" else [block])
    ]


def _commands(block):
    if "<<" in block or "$" in block:
        return [block]
    return block.replace("\\\n", "").splitlines()


def needs_a_clone(snippet):
    """Whether it installs or builds the package, or runs a file of the release's repository."""
    repository = r"\bpip install\b|\bcmake\b|\b(bench|examples|scripts|python/dudo)/"
    return snippet.language == "sh" and re.search(repository, snippet.code) is not None
