"""The kind of each block that its format left as plain body text, so that all formats agree."""

import re
from collections.abc import Sequence
from itertools import islice

from mdsgui.documents.content import Block
from mdsgui.documents.document import PROSE, Kind
from mdsgui.documents.structure.datelines import dateline_length
from mdsgui.documents.structure.furniture import GREETING, SIGN_OFF, is_title_case, recognise
from mdsgui.documents.structure.headings import is_division
from mdsgui.documents.structure.punctuation import BULLET, TASK_MARKS, ends_sentence, opens_sentence
from mdsgui.documents.structure.tabular.units import is_unit

FRONT_BLOCKS = 10  # room for a letterhead, a title, a byline and a memo's fields

# The weaker the signs of a heading, the fewer words it may have.
_TITLE_WORDS = 25  # for a line above all the prose
_HEADING_WORDS = 14  # for a line in title case
_LOWER_CASE_HEADING_WORDS = 8
_STOPPED_HEADING_WORDS = 5

_LINE_CHARACTERS = 200  # a longer block is a paragraph, with or without a stop
_PHRASE_CHARACTERS = 30  # as short as "Works cited" or "Yours sincerely"
_UNMARKED_ITEMS = 3  # two lines without stops may be a heading and a subheading
_INTRODUCED_ITEMS = 2  # the fewest unmarked items after a colon

# In edited text, more than this share has stops, and at most this share has a space before them.
_EDITED_SHARE = 1 / 3

# A signature is a few short lines. One that ends in a stop may be "Acme Ltd.", but not a sentence.
_SIGNATURE_LINES = 10
_SIGNATURE_WORDS = 12
_STOPPED_SIGNATURE_WORDS = 4

_MEMO_FIELD = re.compile(r"(?i:to|from|cc|subject|re|date|title): ")
_FIELD = re.compile(r"[^\W\d]+: \S")
_SECTION_NUMBER = re.compile(r"(?:\d+(?:\.\d+)*|[IVX]+|[A-Z](?=\.))\.? ")
_ITEM_NUMBER = re.compile(r"\d+(?=\.)")
_UNFINISHED = re.compile(r"[,;:—–-][\"”’']?$")
_PERSONAL = re.compile(r"\b(?:I|i|[Mm]y|me)\b")
_CLAUSE = re.compile(r"\b(?:is|was|are|were|has|have|had|very|too|really|not|\w+n['’]t)\b")
_REFERENCES = re.compile(
    r"(?i)[\dIVX. ]*(?:(references|bibliography|(?:works|literature) cited)|sources|(?:foot|end)?notes):?"
)
_CITES = re.compile(
    r"(?<!\b(?:in|of|by|to) )(?<!since |until )\b(?:1[89]|20)\d\d[a-z]?(?:[).,;]|$)|https?://|\b[Ii]bid\b"
)
_SURELY_CITES = re.compile(
    r"(?:[(.]|[^\d],) ?(?:1[89]|20)\d\d[a-z]?(?:[).,;]|$)|https?://|\b[Ii]bid\b|\bpp?\. \d"
)
_FULL_STOP = re.compile(r"\b[a-z]{3,}\.(?: [A-Z]|$)")  # a sentence's stop, and not an abbreviation's
_AUTHORS = re.compile(r"\b[A-Z]{1,2}[.,]|\bet al\b")
_PROSE_WORDS = 4
_LOWER_CASE_SHARE = 0.7
_NOTE_MARK = re.compile(r"\[\^?\w{1,3}\]")


def kinds_of(blocks: Sequence[Block]) -> list[Kind]:
    texts = [block.text for block in blocks]
    kinds = [_own_kind(block, number) for number, block in enumerate(blocks)]
    closed = [
        ends_sentence(block.text) or bool(block.speaker or block.places or block.label) for block in blocks
    ]
    if len(blocks) > 1 and _is_edited(texts, kinds, closed):
        _mark_headings(texts, kinds, closed)
    _mark_back_matter(texts, kinds, closed, [block.is_on_slide for block in blocks])
    return kinds


def _own_kind(block: Block, number: int) -> Kind:
    text, kind = block.text, block.kind
    if block.is_on_slide and kind is not Kind.BODY:
        return kind
    if kind in (Kind.HEADING, Kind.BODY) and not block.speaker and is_unit(text):
        return Kind.CAPTION
    if block.speaker or (kind is Kind.HEADING and _is_styled_prose(text, number)):
        return Kind.BODY
    if kind is Kind.HEADING and (found := recognise(text)) in (Kind.BYLINE, Kind.DATELINE, Kind.CAPTION):
        return found or kind
    if kind is not Kind.BODY:
        return kind
    if found := recognise(text):
        return found
    if number < FRONT_BLOCKS and len(text) < _LINE_CHARACTERS and _MEMO_FIELD.match(text):
        return Kind.BYLINE
    if text[-1].isdigit() and ("....." in text or ". . . . ." in text):  # a table of contents
        return Kind.OTHER
    return Kind.LIST_ITEM if BULLET.match(text) or text.startswith(TASK_MARKS) else kind


def _is_styled_prose(text: str, number: int) -> bool:
    """Whether a heading is really a paragraph that was given a heading's style to stand out."""
    words = len(text.split())
    if not text.rstrip('"”’').endswith(".") or is_title_case(text) or is_division(text):
        return words > 2 * _TITLE_WORDS
    return words > (_STOPPED_HEADING_WORDS if number else _HEADING_WORDS)


def _is_edited(texts: Sequence[str], kinds: Sequence[Kind], closed: Sequence[bool]) -> bool:
    """Whether sentences get full stops here, so that the lack of one marks a heading."""
    body = [(text, done) for text, kind, done in zip(texts, kinds, closed, strict=True) if kind is Kind.BODY]
    tokenized = sum(text.endswith((" .", " !")) and not text.endswith(". .") for text, _ in body)
    finished = sum(len(text) for text, done in body if done or ". " in text or text.endswith(":"))
    length = sum(len(text) for text, _ in body)
    return tokenized <= _EDITED_SHARE * len(body) and finished > _EDITED_SHARE * length


def _mark_headings(texts: Sequence[str], kinds: list[Kind], closed: Sequence[bool]) -> None:
    count = len(texts)
    bare = [
        not done and kind is Kind.BODY and len(text) < _LINE_CHARACTERS
        for text, kind, done in zip(texts, kinds, closed, strict=True)
    ]
    in_front = True
    for number, text in enumerate(texts):
        after = kinds[number + 1] if number + 1 < count else None
        if kinds[number] is Kind.LIST_ITEM:
            if after and not closed[number] and _is_section(texts, kinds, number):
                kinds[number] = Kind.HEADING
        elif not bare[number]:  # "Who won?" is a headline when a byline or date follows
            if number == 0 and kinds[0] is Kind.BODY and after in (Kind.BYLINE, Kind.DATELINE) and count > 2:
                is_headline = len(text.split()) <= _HEADING_WORDS and not _FULL_STOP.search(text)
                kinds[0] = Kind.HEADING if is_headline else Kind.BODY
        elif _UNFINISHED.search(text) or dateline_length(text):
            if text.endswith(":") and text.isupper() and after:
                kinds[number] = Kind.HEADING
        elif number and GREETING.match(texts[number - 1]) and not is_title_case(text):
            pass  # a message's first words
        elif _is_among_fields(texts, number):
            pass  # it heads nothing
        elif _is_unmarked_item(texts, kinds, bare, number, in_front):
            kinds[number] = Kind.LIST_ITEM
        elif after is None:
            if is_title_case(text):
                kinds[number] = Kind.HEADING
        elif (in_front and _reads_as_title(text)) or _reads_as_heading(text):
            kinds[number] = Kind.HEADING
        in_front = in_front and kinds[number] not in PROSE


def _is_among_fields(texts: Sequence[str], number: int) -> bool:
    """Whether it is one of several opening fields, such as "Licence: none"."""
    is_beside_one = any(map(_FIELD.match, (texts[number - 1], *texts[number + 1 : number + 2])))
    return 0 < number < FRONT_BLOCKS and is_beside_one and bool(_FIELD.match(texts[number]))


def _is_section(texts: Sequence[str], kinds: Sequence[Kind], number: int) -> bool:
    """Whether "2. Results" is a heading: no item beside it counts on to it or from it."""
    own = _ITEM_NUMBER.match(texts[number])
    if not own or not _reads_as_heading(texts[number]):
        return False
    for step in (-1, 1):
        if number + step >= 0 and kinds[number + step] is Kind.LIST_ITEM:
            other = _ITEM_NUMBER.match(texts[number + step])
            if other and int(other[0]) - int(own[0]) in (0, step):
                return False
            if not is_title_case(texts[number]):  # an item with items under it
                return False
    return True


def _is_unmarked_item(
    texts: Sequence[str], kinds: Sequence[Kind], bare: list[bool], number: int, in_front: bool
) -> bool:
    if in_front:
        return False
    if kinds[number - 1] is Kind.LIST_ITEM and bare[number - 1]:
        return not is_title_case(texts[number]) or is_title_case(texts[number - 1])
    needed = _INTRODUCED_ITEMS if texts[number - 1].endswith(":") else _UNMARKED_ITEMS
    ahead = bare[number : number + needed]
    return len(ahead) == needed and all(ahead)


def _reads_as_title(text: str) -> bool:
    if (text[0].islower() and not text[1:2].isupper()) or _FULL_STOP.search(text):
        return False
    return len(text.split()) <= _TITLE_WORDS and (is_title_case(text) or not _PERSONAL.search(text))


def _reads_as_heading(text: str) -> bool:
    if numbered := _SECTION_NUMBER.match(text):
        text = text[numbered.end() :]
    words = len(text.split())
    if text[0].islower() or text[0] in '"“' or words > _HEADING_WORDS:
        return False
    plain_phrase = not (_PERSONAL.search(text) or _CLAUSE.search(text) or ". " in text)
    return is_title_case(text) or (words <= _LOWER_CASE_HEADING_WORDS and plain_phrase)


def _mark_back_matter(
    texts: Sequence[str], kinds: list[Kind], closed: Sequence[bool], on_slide: Sequence[bool]
) -> None:
    """Mark reference lists, notes that the text has cited, and the signature under a letter."""
    section = None
    cited = set[str]()
    had_prose = False
    for number, text in enumerate(texts):
        is_bullet = on_slide[number] and kinds[number] is Kind.LIST_ITEM
        may_end_prose = had_prose and len(text) < _PHRASE_CHARACTERS and not is_bullet
        if may_end_prose and (heading := _REFERENCES.fullmatch(text)):
            section = heading
            kinds[number] = Kind.HEADING
        elif kinds[number] is Kind.HEADING and not (section and _CITES.search(text)):
            section = None
        elif section and kinds[number] in (*PROSE, Kind.HEADING) and _is_reference(text, bool(section[1])):
            kinds[number] = Kind.REFERENCE
        elif kinds[number] in PROSE:
            if (mark := _NOTE_MARK.match(text)) and mark[0] in cited:
                kinds[number] = Kind.FOOTNOTE
            elif may_end_prose and SIGN_OFF.match(text) and _is_signature(texts, kinds, closed, number):
                kinds[number:] = [kind if kind is Kind.FOOTNOTE else Kind.OTHER for kind in kinds[number:]]
            elif "[" in text:
                cited.update(_NOTE_MARK.findall(text, 1))
            had_prose = True


def _is_reference(text: str, expected: bool) -> bool:
    """Whether it is an entry of a reference list. Ordinary prose may also stand under such a heading."""
    cites = bool(_SURELY_CITES.search(text))
    return not _is_statement(text) and (cites or (expected and not _is_running_prose(text)))


def _is_running_prose(text: str) -> bool:
    """Whether it is a plain sentence. A reference has initials or many capitals."""
    _, *words = text.split()
    is_plain = sum(word[0].islower() for word in words) >= max(_PROSE_WORDS, _LOWER_CASE_SHARE * len(words))
    return is_plain and text[0].isupper() and ends_sentence(text) and not _AUTHORS.search(text)


def _is_statement(text: str) -> bool:
    return opens_sentence(text) and bool(_CLAUSE.search(text.partition(". ")[0]))


def _is_signature(texts: Sequence[str], kinds: Sequence[Kind], closed: Sequence[bool], start: int) -> bool:
    later = (line for line in range(start + 1, len(texts)) if kinds[line] not in (Kind.OTHER, Kind.FOOTNOTE))
    rest = list(islice(later, _SIGNATURE_LINES))
    return len(rest) < _SIGNATURE_LINES and all(_fits_signature(texts[line], closed[line]) for line in rest)


def _fits_signature(text: str, closed: bool) -> bool:
    most_words = _STOPPED_SIGNATURE_WORDS if closed else _SIGNATURE_WORDS
    return len(text.split()) <= most_words and not _is_statement(text)
