import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import mdsgui
from mdsgui.support.locations import resource

SUMMARIZE = "import mdsgui, sys; print(mdsgui.summarize(sys.argv[1], trim='none').words)"


@pytest.mark.skipif(os.name == "nt", reason="the user's cache folder cannot be moved")
@pytest.mark.parametrize("cache_is_writable", [True, False])
def test_the_search_runs_from_a_read_only_install_without_a_home(tmp_path, sample, cache_is_writable):
    package = shutil.copytree(
        Path(mdsgui.__file__).parent, tmp_path / "mdsgui", ignore=shutil.ignore_patterns("__pycache__")
    )
    (tmp_path / "resources").symlink_to(resource())
    # A file where a folder is wanted stops even root, whom permissions do not.
    obstacle = package / "search" / "__pycache__"
    obstacle.touch()
    cache = (tmp_path if cache_is_writable else obstacle) / "cache"
    places = {"HOME": obstacle, "XDG_CACHE_HOME": obstacle, "NUMBA_CACHE_DIR": "", "MDSGUI_CACHE": cache}
    done = subprocess.run(
        [sys.executable, "-c", SUMMARIZE, sample],
        cwd=tmp_path,
        env=os.environ | places,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) >= 200
    assert any(cache.glob("compiled/*/*.nbi")) == cache_is_writable
