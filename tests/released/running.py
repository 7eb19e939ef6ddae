"""Runs a page's snippets in this process."""

import shlex
import subprocess

import numpy as np

import dudo
from dudo._cli import main
from released import surface
from released.manual import needs_a_clone


def run_page(snippets, slow):
    """In order. A snippet that has any of the `slow` words is only parsed."""
    namespace = {"dudo": dudo, "np": np}  # A slow snippet may have been the one to import them.
    for snippet in snippets:
        is_slow = any(words in snippet.code for words in slow)
        if snippet.language == "python":
            program = compile(snippet.code, "<snippet>", "exec")
            if not is_slow:
                exec(program, namespace)
        elif snippet.language == "sh" and not needs_a_clone(snippet):
            run_shell(snippet.code, only_parse=is_slow)


def run_shell(code, only_parse):
    """The command runs in this process, which saves starting Python for each line."""
    others, _, _ = code.partition("\ndudo ")
    if not code.startswith("dudo "):
        subprocess.run(["sh", "-c", others], check=True)
        code = code.removeprefix(others)
    for command in code.split("&&"):
        _, *words = shlex.split(command, comments=True)
        if only_parse:
            surface.parser_for(words[0]).parse_args(words)
        else:
            assert main(words) == 0, command
