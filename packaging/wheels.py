"""Whether each dependency has a wheel on each supported system, so that none needs a compiler."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

_PYTHONS = ("3.11", "3.13")
_PURE_PYTHON = ("rouge-score", "compressed-rtf")  # published only as source, but with nothing to compile
_MACOS_13 = {"sys_platform": "darwin", "platform_version": "Darwin Kernel Version 22.6.0"}
# By uv's names for them, each with what a dependency's marker sees there.
_SYSTEMS = {
    "x86_64-pc-windows-msvc": {"sys_platform": "win32", "platform_version": "10.0.22631"},
    "x86_64-apple-darwin": _MACOS_13,
    "aarch64-apple-darwin": _MACOS_13,
    "x86_64-manylinux_2_28": {"sys_platform": "linux", "platform_version": "#1 SMP"},
}


def problem(requirements: list[Requirement], system: str, python: str) -> str:
    """Empty if uv can resolve them with wheels alone."""
    wanted = [each for each in requirements if not each.marker or each.marker.evaluate(_SYSTEMS[system])]
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--only-binary", ":all:"]
    command += ["--python-platform", system, "--python-version", python]
    command += [option for name in _PURE_PYTHON for option in ("--no-binary", name)]
    result = subprocess.run(
        command,
        input="\n".join(f"{each.name}{each.specifier}" for each in wanted),
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": "13.0"},
        capture_output=True,
        text=True,
    )
    return result.stderr.strip() if result.returncode else ""


def main() -> int:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    requirements = list(map(Requirement, project["dependencies"]))
    problems = {
        (system, python): problem(requirements, system, python) for system in _SYSTEMS for python in _PYTHONS
    }
    for (system, python), found in problems.items():
        print(f"{system}, Python {python}: {found or 'every dependency has a wheel'}")
    return int(any(problems.values()))


if __name__ == "__main__":
    sys.exit(main())
