"""Files, sheets and folders that a question names."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import PurePosixPath

from mdsgui.answering.focus.pick import Pick, unquoted, without
from mdsgui.documents.document import Document
from mdsgui.documents.formats import formats_by_extension
from mdsgui.language.english.names import looks_like_a_name
from mdsgui.support.errors import MdsguiError

_WITH_EXTENSION = re.compile(r"[\w./-]*\w(\.[A-Za-z]{2,5})\b(?!\.\w)")
_NO_WORD = re.compile(r"[^\W\d_].*[-_\d]|\d.*[^\W\d]")  # "notes-17", and not "notes" or "2022"

_ByName = dict[str, list[Document]]


def files_named(text: str, documents: Sequence[Document]) -> Iterator[Pick]:
    """Picks files by name. The extension may be left off if the rest is no ordinary word."""

    def names(document: Document) -> set[str]:
        paths = {document.source.partition("#")[0], document.file_source}
        return {form for path in paths for form in _forms_of(path)}

    named = _mentioned(text, documents, names)
    named = {name: own for name, own in named.items() if "." in name or _NO_WORD.match(name)}
    # A stem that the documents use is a code or a term, as "COVID-19" is.
    named = {
        name: own
        for name, own in named.items()
        if PurePosixPath(name).suffix in formats_by_extension()
        or not any(name in each.text.lower() for each in documents)
    }
    yield from _pick("File", text, named, r"(?:(?:file|document) )?[\"“]?({})[\"”]?", may_be_quoted=True)
    for found in () if named else unquoted(_WITH_EXTENSION, text):
        if found[1].lower() in formats_by_extension() and not any(
            found[0] in each.text for each in documents
        ):
            raise MdsguiError(f"None of the documents in use is called “{found[0]}”.")


def _forms_of(path: str) -> tuple[str, str, str]:
    """The path, its name and its stem. `pathlib` is too slow for thousands at each question."""
    name = path.rpartition("/")[2]
    return path, name, name.rpartition(".")[0] or name


def sheets_named(text: str, documents: Sequence[Document]) -> Iterator[Pick]:
    named = _mentioned(text, documents, lambda each: {each.sheet})
    pattern = r"(?:sheet|tab) [\"“]?({0})[\"”]?|[\"“]?({0})[\"”]? (?:work)?(?:sheet|tab)|(?=sheet ?\d)({0})"
    yield from _pick("Sheet", text, named, pattern, may_be_quoted=True)


def folders_named(text: str, documents: Sequence[Document]) -> Iterator[Pick]:
    """Picks folders that are called folders, or named by a proper name that no document's text has."""
    named = _mentioned(text, documents, lambda each: set(each.file_source.split("/")[:-1]))
    yield from _pick("Folder", text, named, r"folder [\"“]?({0})[\"”]?|[\"“]?({0})[\"”]? folder|({0})/", True)
    subjects = {each.subject.lower() for each in documents}
    alone = {
        name: own
        for name, own in named.items()
        if name not in subjects and len(own) < len(documents) and any(map(looks_like_a_name, name.split()))
        if not any(name in each.text.lower() for each in documents)
    }
    yield from _pick("Folder", text, alone, "({})", may_be_quoted=False)


def _mentioned(text: str, documents: Sequence[Document], names: Callable[[Document], set[str]]) -> _ByName:
    lowered = text.lower()
    named: _ByName = defaultdict(list)
    for document in documents:
        for name in {each.lower() for each in names(document) if each and each.lower() in lowered}:
            named[name].append(document)
    return named


def _pick(kind: str, text: str, named: _ByName, form: str, may_be_quoted: bool) -> Iterator[Pick]:
    if not named:
        return
    names = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    pattern = re.compile(rf"(?i)(?<![\w/-])(?:{form.format(names)})(?![\w-]|\.\w)")
    if found := list(pattern.finditer(text) if may_be_quoted else unquoted(pattern, text)):
        typed = [next(filter(None, each.groups())) for each in found]
        picked = {each.source: each for name in typed for each in named[name.lower()]}
        for each in reversed(found):
            text = without(text, *each.span())
        yield Pick(f"{kind}: {', '.join(typed)}", list(picked.values()), text)
