"""What a reader is told when the documents may not answer the question."""

from collections.abc import Sequence
from itertools import islice

from mdsgui.answering.answer import Answer, Verdict
from mdsgui.answering.question import Question
from mdsgui.answering.words import phrase_is_nowhere, word_is_nowhere
from mdsgui.corpus.index import Index
from mdsgui.language.english.vocabulary import SPEECH
from mdsgui.language.words import unspaced_pairs
from mdsgui.support.wording import listed

_MOST_NAMED = 6


def caveat_for(answer: Answer, missing: Sequence[str]) -> str:
    if answer.verdict in (None, Verdict.FOUND):
        labels = [each.label for each in answer.unanswered]
        return f"No clear answer was found for {listed(labels, 'or')}." if labels else ""
    if answer.is_unclear and answer.unmet:
        return f"No answer was found. No document in use is known to be about {quoted_list(answer.unmet)}."
    if answer.verdict is Verdict.NONE:
        statement = "No answer was found."
    elif answer.is_unclear:
        statement = "No clear answer was found."
    else:
        open_parts = [each.part.partition(" (")[0] for each in answer.parts if each.is_unclear]
        statement = f"No clear answer was found to {quoted_list(open_parts)}."
    return f"{statement} No document has {quoted_list(missing)}." if missing else statement


def gaps_for_reader(answer: Answer) -> str:
    """Names the groups without an answer. A likely answer is quoted instead, with its own warning."""
    likely = {each.group for each in answer.parts if each.is_likely}
    labels = [each.label for each in answer.unanswered if each not in likely]
    has_any = likely or not answer.is_unclear
    return f"No answer was found for {listed(labels, 'or')}." if labels and has_any else ""


def quoted_list(words: Sequence[str]) -> str:
    return listed([f"“{word}”" for word in words[:_MOST_NAMED]], "or")


def missing_words(index: Index, question: Question, names_only: bool) -> list[str]:
    """The question's words that no document has. `names_only` spares words that an answer may reword."""
    typed = [
        each.text for each in question.literals if not each.is_name and phrase_is_nowhere(index, each.text)
    ]
    names = " ".join(each.text for each in question.literals if each.is_name)
    is_expected = set(index.words_by_language) == {question.language.code} and not unspaced_pairs(
        question.text
    )
    words = (
        word
        for term, word in question.words.items()
        if word not in " ".join(typed)
        and word.isalnum()
        and not SPEECH.fullmatch(word)
        and (word in names or (is_expected and not names_only))
        and word_is_nowhere(index, term, word)
    )
    return [*typed, *islice(words, _MOST_NAMED)]
