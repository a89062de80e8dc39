"""The command line. Commands import what they need when run, so that `--help` is quick."""

import gc
import io
import os
import sys

from mdsgui.support.drafts import remove_stray_drafts
from mdsgui.support.errors import MdsguiError


def main() -> None:
    # The matrices here are small: BLAS threads only cost start-up time and fight the workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # most of what a command allocates, it keeps
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    remove_stray_drafts()
    from mdsgui.cli.commands import COMMANDS, app

    arguments = sys.argv[1:]
    if not arguments or not (arguments[0] in COMMANDS or arguments[0].startswith("-")):
        arguments = ["open", *arguments]
    try:
        app(arguments, prog_name="mdsgui")
    except MdsguiError as error:
        from mdsgui.cli.console import tell

        tell(f"mdsgui: {error}")
        sys.exit(1)
    finally:
        gc.freeze()  # spares the interpreter a slow last collection on its way out
