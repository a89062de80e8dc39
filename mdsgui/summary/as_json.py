"""A summary, its quotes and its changes as the fields of the documented JSON."""

from typing import TYPE_CHECKING, Any

from mdsgui.claims.changes.change import Change
from mdsgui.language.languages import ENGLISH
from mdsgui.summary.quote import Quote, quote_of

if TYPE_CHECKING:
    from mdsgui.summary.result import Summary


def summary_dict(summary: "Summary", candidates: bool = False) -> dict[str, Any]:
    """Unlike `Summary.to_dict`, this does not wait for the sources to be compared."""
    outcome = summary.search_outcome
    excluded = summary.exclusions
    copies = (
        pair for pair in summary.duplicates.copies.items() if not any(each in excluded for each in pair)
    )
    families = (
        [each for each in family if each not in excluded]
        for source, family in summary.duplicates.versions.items()
        if source == family[0]
    )
    unread = excluded.unread(summary.collection.skipped)
    notices = [*summary.notices, *summary.lost_edits.values(), *filter(None, [summary.comparison_caveat])]
    fields: dict[str, Any] = {
        "text": summary.text,
        "words": summary.words,
        "query": summary.settings.section.query,
        "answer": summary.answer and summary.answer.value,
        "understood": list(summary.understood),
        "unanswered": summary.unanswered,
        "mode": summary.settings.method.active_mode.value,
        "model": summary.settings.method.model.name,
        "sentences": [sentence_dict(summary, quote) for quote in summary.sentences],
        "skipped": [{"source": file.source, "reason": file.reason} for file in unread],
        "copies": {copy: original for copy, original in copies if not summary.has_in_scope(copy)},
        "versions": {source: family[-1] for family in families for source in family[:-1]},
        "not_english": {each.source: each.language for each in summary.documents if each.language != ENGLISH},
        "notices": [each for each in notices if each not in summary.unsendable],
        "search": {"optimal": outcome.optimal, "gap": outcome.gap, "nodes": outcome.nodes},
    }
    if candidates:
        fields["candidates"] = [
            {**quote.to_dict(), "status": summary.status(quote).value} for quote in summary.candidates()
        ]
    return fields


def unmade_dict(query: str, problem: str) -> dict[str, Any]:
    """In place of a summary's JSON, where there is no summary."""
    return {"text": "", "words": 0, "query": query, "answer": None, "sentences": [], "notices": [problem]}


def sentence_dict(summary: "Summary", quote: Quote) -> dict[str, Any]:
    other = summary.other_version(quote)
    change = summary.change_of(quote)
    return {
        **quote.to_dict(),
        "change": change and change_dict(change),
        "items_omitted_before": summary.list_place(quote).omits_before,
        "items_omitted_after": summary.list_place(quote).omits_after,
        "also_in": [location.source for location in summary.agreeing(quote)],
        "disputed_by": [dispute.other.source for dispute in summary.disputes(quote)],
        "disputes": [_other_dict(kind, each) for each, kind, *_ in summary.disputes(quote)],
        "history": [_other_dict(turn.value, each) for turn, each in summary.sequels(quote)],
        "under": summary.group_of(quote) or None,
        "other_version": {"source": other.source, "text": other.original} if other else None,
        "closest": summary.is_only_closest(quote),
        "resembles": summary.resembled(quote),
    }


def change_dict(change: Change) -> dict[str, Any]:
    old, new = (quote_of(side).to_dict() if side else None for side in (change.old, change.new))
    pieces = [{"text": text, "change": kind and kind.value} for text, kind in change.pieces]
    return {
        "kind": change.kind.value,
        "old": old,
        "new": new,
        "date_roll": change.is_date_roll,
        "pieces": pieces,
    }


def _other_dict(kind: str, quote: Quote) -> dict[str, Any]:
    document = quote.document
    return {
        "kind": kind,
        "source": quote.source,
        "subject": document.subject or None,
        "period": document.period or None,
        "date": document.stated_date or None,
        "text": quote.original,
    }
