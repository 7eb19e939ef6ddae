"""A MkDocs hook that adds the docstrings to the reference, which stays plain in the repository."""

import re

import griffe
from mkdocs.structure.pages import Page

FIRST_CELL = re.compile(r"^\| `.*?` \|", re.MULTILINE)
NAME = re.compile(r"`([\w.]+)`")


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if page.file.src_uri != "reference.md":
        return markdown
    names = NAME.findall("".join(FIRST_CELL.findall(markdown)))
    linked = FIRST_CELL.sub(lambda cell: NAME.sub(r"[`\1`][dudo.\1]", cell[0]), markdown)
    return "\n\n".join([linked, "## Docstrings", *(f"::: dudo.{name}" for name in names)])


class PreferFunctions(griffe.Extension):
    """Griffe takes `dudo.solve` for the module of that name, where Python gives its function."""

    def on_package(self, *, pkg: griffe.Module, **_: object) -> None:
        for name, member in list(pkg.members.items()):
            is_ours = member.is_alias and member.target_path.startswith("dudo._")
            if is_ours and member.is_module and name in member.members:
                pkg.set_member(name, griffe.Alias(name, member.final_target[name]))
