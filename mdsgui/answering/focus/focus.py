"""Everything that a question picks, read in turn: each pick narrows the documents that the next one sees."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from mdsgui.answering.focus.each import EACH, each_named
from mdsgui.answering.focus.files import files_named, folders_named, sheets_named
from mdsgui.answering.focus.pick import Group, Pick
from mdsgui.answering.focus.places import Place, places_named
from mdsgui.answering.focus.subjects import Named, subjects_named, without_names
from mdsgui.answering.focus.times import latest_named, times_named
from mdsgui.answering.question import Question, asks_for_whole, content_words
from mdsgui.documents.document import Document

_THE_WHOLE = "Give a summary"


@dataclass(frozen=True)
class Focus:
    text: str  # the question, without the words that only pick. The subjects' names are still in it
    sources: tuple[str, ...] | None = None  # None stands for all the documents
    place: Place | None = None
    named: tuple[Named, ...] = ()
    groups: tuple[Group, ...] = ()  # the question is put to each of these in turn
    understood: tuple[str, ...] = ()


def focus_of(query: str, documents: Sequence[Document], declined: Collection[str] = ()) -> Focus:
    """`declined` are lines of `understood` that the analyst has removed."""
    picker = _Picker(query.strip(), documents, declined)
    if picker.focus.text:
        for find in (files_named, sheets_named, folders_named):
            picker.take_first(find(picker.focus.text, picker.documents))
        picker.take_subjects()
        for find in (times_named, latest_named):
            picker.take_first(find(picker.focus.text, picker.documents))
        picker.take_place()
        picker.take_groups()
    focus = picker.focus
    if len(picker.documents) < len(documents):
        focus = replace(focus, sources=tuple(each.source for each in picker.documents))
    rest = without_names(focus.text, focus.named)
    if focus.understood and (asks_for_whole(f"{rest} summary") or not content_words(rest)):
        return replace(focus, text=rest if Question.of(rest).most_quotes else _THE_WHOLE)
    return focus


class _Picker:
    def __init__(self, text: str, documents: Sequence[Document], declined: Collection[str]) -> None:
        self.focus = Focus(text)
        self.documents = documents
        self._declined = declined

    def _take(self, pick: Pick) -> bool:
        if pick.line in self._declined:
            return False
        self.focus = replace(self.focus, text=pick.text, understood=(*self.focus.understood, pick.line))
        picked = {each.source for each in pick.documents}
        self.documents = [each for each in self.documents if each.source in picked]
        return True

    def take_first(self, picks: Iterator[Pick]) -> None:
        any(map(self._take, picks))

    def take_subjects(self) -> None:
        text = self.focus.text
        found = subjects_named(text, self.documents, is_of_each=bool(EACH.search(text)))
        if named := tuple(each for each in found if each.line not in self._declined):
            sources = {source for each in named for source in each.group.sources}
            self.documents = [each for each in self.documents if each.source in sources]
            understood = (*self.focus.understood, *(each.line for each in named))
            self.focus = replace(self.focus, named=named, understood=understood)

    def take_place(self) -> None:
        places = places_named(self.focus.text, self.documents)
        place = next((place for pick, place in places if self._take(pick)), None)
        self.focus = replace(self.focus, place=place)

    def take_groups(self) -> None:
        found = each_named(self.focus.text, self.documents)
        groups = next((groups for pick, groups in found if self._take(pick)), [])
        if not groups and len(self.focus.named) > 1:
            groups = [each.group for each in self.focus.named]
        self.focus = replace(self.focus, groups=tuple(groups))
