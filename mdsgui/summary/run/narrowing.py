"""The documents that a scope leaves, before the analyst's ticks."""

from collections.abc import Sequence

from mdsgui.documents.document import Document
from mdsgui.language.languages import language
from mdsgui.summary.exclusions import Exclusions
from mdsgui.summary.periods import is_in_range
from mdsgui.summary.quote import SECTION_GAP
from mdsgui.summary.settings import ALL_LANGUAGES, Compared, Scope, ThemeKey
from mdsgui.support.wording import counted


def _apart_from_dates(documents: Sequence[Document], scope: Scope) -> list[Document]:
    themed = set(scope.theme.sources) if scope.theme else None
    return [
        each
        for each in documents
        if each.source.startswith(scope.folder)
        and scope.language in ("", ALL_LANGUAGES, each.language)
        and (themed is None or each.source in themed)
        and (not scope.speaker or scope.speaker in each.outline.speakers.values)
    ]


def admitted(documents: Sequence[Document], scope: Scope) -> set[str]:
    return {each.source for each in _apart_from_dates(documents, scope) if is_in_range(each, scope)}


def undated_notice(documents: Sequence[Document], scope: Scope) -> str:
    if scope.with_undated or not (scope.since or scope.until):
        return ""
    count = sum(not each.stated_date for each in _apart_from_dates(documents, scope))
    return f"The date range leaves out {counted(count, 'undated document')}." if count else ""


def _described_theme(theme: ThemeKey, exclusions: Exclusions) -> str:
    count = sum(source not in exclusions for source in theme.sources)
    return f"{counted(count, 'document')} on {exclusions.theme_label() or 'one theme'}"


def _described_changes(compared: Compared, exclusions: Exclusions) -> str:
    if compared.old.source in exclusions or compared.new.source in exclusions:
        return "what changed between two editions"
    where = f" under “{compared.heading}”" if compared.heading else ""
    return f"what changed from {compared.old.source} to {compared.new.source}{where}"


def described(scope: Scope, exclusions: Exclusions) -> str:
    limits = [
        _described_changes(scope.compared, exclusions) if scope.compared else "",
        SECTION_GAP.join([scope.part.source, *scope.part.headings]) if scope.part else "",
        f"documents since {scope.since}" if scope.since else "",
        f"documents until {scope.until}" if scope.until else "",
        f"the folder {scope.folder}" if scope.folder else "",
        f"the words of {scope.speaker}" if scope.speaker else "",
        _described_theme(scope.theme, exclusions) if scope.theme else "",
        f"documents in {language(scope.language).name}" if scope.language not in ("", ALL_LANGUAGES) else "",
        "what is new" if scope.known else "",
    ]
    return f"Limited to {'; '.join(filter(None, limits))}." if any(limits) else ""
