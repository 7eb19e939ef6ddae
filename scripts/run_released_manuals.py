"""Run every snippet of every release's manual, the slow ones too, with the installed package.

    PYTHONPATH=tests python scripts/run_released_manuals.py [PART OF A PAGE'S NAME]

A command that is meant to run for long gets Ctrl-C after a while, and must then stop cleanly.
C and C++ need CMake and a compiler. Lines that need a clone of that release are passed over.
"""

import contextlib
import io
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import dudo
from released.manual import needs_a_clone, read_snippets

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
PATIENCE = 45  # In seconds.
STOPPED_CLEANLY = (0, 130, -signal.SIGINT)
CMAKE = """\
cmake_minimum_required(VERSION 3.20)
project(snippet C CXX)
add_executable(your_program {source})
{lines}"""
PROGRAM = "#include <dudo/dudo.hpp>\nint main() {{\n{}}}\n"


def run_shell(code):
    with subprocess.Popen(
        ["bash", "-ec", code],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        text=True,
    ) as shell:
        try:
            output, allowed = shell.communicate(timeout=PATIENCE)[0], (0,)
        except subprocess.TimeoutExpired:
            os.killpg(shell.pid, signal.SIGINT)
            output, allowed = shell.communicate()[0], STOPPED_CLEANLY
    if shell.returncode not in allowed or "Traceback" in output:
        raise RuntimeError(f"exit status {shell.returncode}\n{output}")
    return "ok" if allowed == (0,) else "stopped"


def run_compiled(snippet, cmake_lines):
    folder, source = Path(tempfile.mkdtemp(dir=".")), f"main.{snippet.language}"
    code = snippet.code if "main(" in snippet.code else PROGRAM.format(snippet.code)
    if snippet.language == "cpp":
        cmake_lines = cmake_lines.replace("dudo::c)", "dudo::dudo)")
    (folder / source).write_text(code)
    (folder / "CMakeLists.txt").write_text(CMAKE.format(source=source, lines=cmake_lines))
    configure = ["cmake", ".", f"-Ddudo_DIR={dudo.get_cmake_dir()}"]
    for command in (configure, ["cmake", "--build", "."], ["./your_program"]):
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            raise RuntimeError(done.stdout + done.stderr)


def run(snippet, namespace, cmake_lines):
    if needs_a_clone(snippet) or snippet.language == "cmake":
        return "skipped"
    if snippet.language == "sh":
        return run_shell(snippet.code)
    if snippet.language == "python":
        with contextlib.redirect_stdout(io.StringIO()):
            exec(snippet.code, namespace)
    else:
        run_compiled(snippet, cmake_lines)
    return "ok"


def run_page(snippets, cmake_lines):
    """In a home of its own, so that it touches no cache or saved match. Returns the failures."""
    failures, namespace = 0, {"__name__": "__main__"}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ.update(HOME=folder, DUDO_CACHE=f"{folder}/cache")
        for snippet in snippets:
            started = time.monotonic()
            try:
                verdict = run(snippet, namespace, cmake_lines)
            except Exception as error:
                failures, verdict = failures + 1, "FAILED"
                print(f"{type(error).__name__}: {error}")
            first_line = snippet.code.splitlines()[0][:80]
            print(f"  {verdict:<8}{time.monotonic() - started:5.1f} s  {first_line}", flush=True)
    return failures


def main():
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job would ignore it.
    failures = 0
    for release in sorted(FIXTURES.glob("release-*")):
        pages = read_snippets(release)
        cmake = next(
            each.code for page in pages.values() for each in page if each.language == "cmake"
        )
        for page, snippets in pages.items():
            if "".join(sys.argv[1:]) in (name := f"{release.name}/{page}"):
                print(name)
                failures += run_page(snippets, cmake)
    sys.exit(f"{failures} failed" if failures else 0)


if __name__ == "__main__":
    main()
