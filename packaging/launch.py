"""The bundle's entry point: the program itself, or one of its worker processes."""

import os
import sys
from pathlib import Path

from mdsgui.cli import main
from mdsgui.support import workers
from mdsgui.support.locations import cache_folder

# A windowed Windows program has no streams. A worker is unaffected: it uses its pipes by descriptor.
for _stream in ("stdout", "stderr"):
    if getattr(sys, _stream) is None:
        setattr(sys, _stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115

# The install may be read-only. A folder for each executable and build, because numba keeps one at a time.
_program = Path(sys.executable)
_compiled = cache_folder() / "compiled" / f"{_program.stem}-{_program.stat().st_mtime_ns}"
os.environ.setdefault("NUMBA_CACHE_DIR", str(_compiled))

if sys.argv[1:] == [workers.WORKER_FLAG]:
    workers.serve()
else:
    main()
