"""A module or folder a format, and `common` for what they share.

Each format declares these, and imports its library only inside `read`:

    NAME        what to call the format in a message
    EXTENSIONS  in lower case, with the dot
    LIBRARIES   the distributions that it uses, so that upgrading one renews the cache
    read(file: RawFile) -> Reading, which raises MdsguiError with the cause when it knows one

The modules are found by name, so a frozen build must collect this package's submodules.
"""

import importlib
import pkgutil
from functools import cache
from types import ModuleType


@cache
def formats_by_extension() -> dict[str, ModuleType]:
    names = (module.name for module in pkgutil.iter_modules(__path__) if module.name != "common")
    modules = [importlib.import_module(f"{__name__}.{name}") for name in names]
    return {extension: module for module in modules for extension in module.EXTENSIONS}
