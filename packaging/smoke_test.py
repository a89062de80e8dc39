"""Use the Linux archive as an analyst would: read-only, with an empty home, no Python and no network.

.venv-3.11/bin/python packaging/smoke_test.py dist/mdsgui-*.tar.gz

Needs unshare, Xvfb, xdotool and ImageMagick. Screenshots are left in build/smoke/.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import smoke_inputs

SCREENSHOTS = Path(__file__).resolve().parents[1] / "build" / "smoke"
_ISOLATED = "--isolated"
# Where the Training tab's buttons are in a new window on a screen of 1440 by 900.
_TRAIN, _SAVE = ("865", "132"), ("867", "807")


class Bundle:
    def __init__(self, scratch: Path) -> None:
        self.folder, self.home = scratch / "read only" / "mdsgui", scratch / "home"
        self.resources = self.folder / "_internal" / "mdsgui" / "resources"
        self.home.mkdir()
        self.environment = {"HOME": str(self.home), "PATH": str(scratch / "nothing")}

    def run(self, *arguments: str | Path) -> str:
        done = subprocess.run(
            [self.folder / "mdsgui", *arguments], env=self.environment, cwd=self.home, capture_output=True
        )
        assert done.returncode == 0 and b"Warning" not in done.stderr, done.stderr.decode()
        return done.stdout.decode()

    def compiled(self) -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for path in self.home.rglob("*.nb[ic]")}

    @contextmanager
    def window(self, *paths: Path) -> Iterator[int]:
        """Yield the process id once the window shows. Each start is from another working folder."""
        with tempfile.TemporaryDirectory() as elsewhere:
            environment = self.environment | {"DISPLAY": os.environ["DISPLAY"], "LANG": "C.UTF-8"}
            command = [self.folder / "mdsgui", *paths]
            with subprocess.Popen(command, env=environment, cwd=elsewhere, stderr=subprocess.PIPE) as process:
                try:
                    wait_for(lambda: process.poll() is not None or shown("mdsgui"), "the window")
                    yield process.pid
                    assert process.poll() is None, "the window closed by itself"
                finally:
                    process.terminate()
                    complaints = process.communicate()[1].decode()
                    sys.stderr.write(complaints)
        assert "Traceback" not in complaints


def xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout.strip()


def shown(title: str) -> str:
    return xdotool("search", "--onlyvisible", "--name", title)


def wait_for(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            screenshot("failure")
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(0.02)


def screenshot(name: str) -> None:
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    subprocess.run(["import", "-window", "root", SCREENSHOTS / f"{name}.png"], check=True)


@contextmanager
def display() -> Iterator[None]:
    name = next(f":{number}" for number in count(21) if not Path(f"/tmp/.X{number}-lock").exists())
    command = ["Xvfb", name, "-screen", "0", "1440x900x24", "-noreset"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
        os.environ["DISPLAY"] = name
        try:
            wait_for(lambda: xdotool("getdisplaygeometry"), "Xvfb")
            yield
        finally:
            server.terminate()


def only_the_first_start_compiles(bundle: Bundle) -> None:
    started = time.monotonic()
    with bundle.window() as process:
        print(f"  first start: window after {time.monotonic() - started:.2f} s")
        wait_until_warm(process)
        print(f"  first start: compiled, and loading the parser, after {time.monotonic() - started:.1f} s")
        screenshot("welcome")
    compiled, seconds = bundle.compiled(), []
    assert compiled
    for _ in range(5):
        started = time.monotonic()
        with bundle.window() as process:
            seconds.append(time.monotonic() - started)
            wait_until_warm(process)
    print(f"  later starts: window after {statistics.median(seconds):.2f} s (median of 5)")
    assert bundle.compiled() == compiled


def wait_until_warm(process: int) -> None:
    """The window loads the parser once its first search has ended."""
    wait_for(lambda: "/spacy/" in Path(f"/proc/{process}/maps").read_text("utf-8"), "the first search")


def every_format_is_read_and_trimmed(bundle: Bundle) -> None:
    names = smoke_inputs.write(bundle.home / "news")
    summary = json.loads(
        bundle.run("summarize", "news", "--format", "json", "--candidates", "--language", "all")
    )
    candidates = summary["candidates"]
    assert not summary["skipped"], summary["skipped"]
    missing = {name for name in names if not any(each["source"].startswith(name) for each in candidates)}
    assert not missing, missing
    assert summary["not_english"] == {"french.txt": "fr"}
    assert any("regional government" in each["text"] for each in candidates)
    assert any("rye bread" in each["text"] and each["ocr"] for each in candidates)
    assert "conseil" in bundle.run("summarize", "news/french.txt")
    for name in ("news.pdf", "news.docx"):
        short = bundle.run("summarize", f"news/{name}", "--words", "14", "--format", "json")
        assert any(sentence["trims"] for sentence in json.loads(short)["sentences"]), short


def a_question_in_other_words_is_answered(bundle: Bundle) -> None:
    asked = ["--query", "Are stores losing customers?", "--words", "40", "--format", "json"]
    summary = json.loads(bundle.run("summarize", bundle.resources / "sample", *asked))
    assert summary["answer"] and "a third of their trade" in summary["text"], summary


def the_overview_finds_a_dispute(bundle: Bundle) -> None:
    overview = json.loads(bundle.run("overview", bundle.resources / "sample", "--format", "json"))
    assert overview["themes"] and overview["timeline"] and not overview["notices"], overview
    assert "7.1 million" in json.dumps(overview["disagreements"])
    assert "Themes" in bundle.run("overview", bundle.resources / "corpus")


def briefs_are_exported(bundle: Bundle) -> None:
    questions = ["--query", "Why was the bridge closed?", "--query", "Who will pay?"]
    for name in ("brief.docx", "brief.pdf"):
        bundle.run("brief", bundle.resources / "sample", *questions, "--output", name)
    with zipfile.ZipFile(bundle.home / "brief.docx") as package:
        assert b"bridge" in package.read("word/document.xml").lower()
    assert "bridge" in bundle.run("summarize", "brief.pdf").lower()


def a_table_answers(bundle: Bundle) -> None:
    rows = "| Item | 2023 | 2022 |\n|---|---|---|\n| Revenue | 912 | 870 |\n| Total assets | 4,310 | 4,102 |"
    (bundle.home / "accounts.md").write_text(f"# Accounts\n\nThe year went well.\n\n{rows}", "utf-8")
    asked = ["--query", "What were total assets in 2022?", "--format", "json"]
    summary = json.loads(bundle.run("summarize", "accounts.md", *asked))
    row = summary["sentences"][0]
    assert not summary["notices"] and row["text"][slice(*row["answer_span"])] == "4,102", summary


def a_grid_becomes_a_workbook(bundle: Bundle) -> None:
    asked = ["--query", "How many people work there?", "--output", "grid.xlsx"]
    bundle.run("grid", bundle.resources / "sample-reports", *asked)
    with zipfile.ZipFile(bundle.home / "grid.xlsx") as package:
        assert b"11,800" in package.read("xl/sharedStrings.xml")


def two_editions_are_compared(bundle: Bundle) -> None:
    editions = sorted((bundle.resources / "sample-editions").iterdir())
    changes = json.loads(bundle.run("changes", *editions, "--format", "json"))
    assert changes["summary"]["sentences"] and "reworded" in [each["kind"] for each in changes["changes"]]


def a_taste_is_trained_and_compared(bundle: Bundle) -> None:
    corpus = bundle.resources / "corpus"
    bundle.run("train", corpus, "--output", "trained.json")
    assert json.loads((bundle.home / "trained.json").read_text("utf-8"))["taste"]
    report = bundle.run("evaluate", corpus, "--model", "trained.json", "--against", "general")
    assert "p (paired t)" in report, report


def the_window_summarizes_and_trains(bundle: Bundle) -> None:
    def save_is_offered() -> str:
        xdotool("mousemove", *_SAVE, "click", "1", "sleep", "0.5")
        return shown("Save model")

    with bundle.window(bundle.resources / "sample") as process:
        maps = Path(f"/proc/{process}/maps")
        wait_until_warm(process)
        time.sleep(4)
        screenshot("summary")
        xdotool("windowfocus", "--sync", shown("mdsgui"), "key", "ctrl+6")
        xdotool("sleep", "2", "mousemove", *_TRAIN, "click", "1")
        wait_for(save_is_offered, "the training to end")
        xdotool("windowfocus", "--sync", shown("Save model"), "key", "Return", "sleep", "1")
        screenshot("training")
        assert any(bundle.home.glob(".local/share/mdsgui/models/*.json"))
        helpers = [line for line in maps.read_text("utf-8").splitlines() if "libxcb-" in line]
        assert any("libxcb-cursor" in line and str(bundle.folder) in line for line in helpers), helpers


def the_menu_entry_is_added(bundle: Bundle) -> None:
    environment = bundle.environment | {"PATH": os.defpath}
    subprocess.run([bundle.folder / "add-to-menu.sh"], env=environment, check=True, capture_output=True)
    entry = (bundle.home / ".local/share/applications/mdsgui.desktop").read_text("utf-8")
    assert f'Exec="{bundle.folder}/mdsgui"' in entry
    assert Path(entry.partition("Icon=")[2].strip()).is_file()


def main(archive: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, display():
        bundle = Bundle(Path(scratch))
        install = bundle.folder.parent
        install.mkdir()
        subprocess.run(["tar", "-xf", archive, "-C", install], check=True)
        size = sum(path.lstat().st_size for path in install.rglob("*") if path.is_file())
        print(f"{Path(archive).stat().st_size / 1e6:.0f} MB packed, {size / 1e6:.0f} MB unpacked")
        subprocess.run(["mount", "--bind", "--read-only", install, install], check=True)
        try:
            print(bundle.run("--version").strip())
            assert "--query" in bundle.run("summarize", "--help")
            for check in (
                only_the_first_start_compiles,
                every_format_is_read_and_trimmed,
                a_question_in_other_words_is_answered,
                the_overview_finds_a_dispute,
                briefs_are_exported,
                a_table_answers,
                a_grid_becomes_a_workbook,
                two_editions_are_compared,
                a_taste_is_trained_and_compared,
                the_window_summarizes_and_trains,
                the_menu_entry_is_added,
            ):
                started = time.monotonic()
                check(bundle)
                print(f"ok: {check.__name__.replace('_', ' ')} ({time.monotonic() - started:.1f} s)")
        finally:
            subprocess.run(["umount", "--lazy", install], check=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if _ISOLATED not in sys.argv:
        unshare = ["unshare", "--map-root-user", "--net", "--mount"]
        os.execvp("unshare", [*unshare, sys.executable, "-u", __file__, sys.argv[1], _ISOLATED])
    main(sys.argv[1])
