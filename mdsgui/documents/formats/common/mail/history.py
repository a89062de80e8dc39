"""The earlier messages within a message: which are old, and which it passes on."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from mdsgui.documents.structure.dates import find_date

_FROM = r"(?i:from|von|de|da|van|fra|från|od|от|lähettäjä|kimden|feladó|发件人|差出人|من)"
_SUBJECT = (
    r"(?i:subject|betreff|objet|asunto|assunto|oggetto|onderwerp|emne|ämne|aihe|temat|тема|konu|主题|件名)"
)
_FIELD = r"\*?[^\W\d][\w .-]{0,15}\*? ?[:：]"
_HEADER = re.compile(rf"(?:\*?{_FROM}\*? ?[:：].*|{_FIELD}.*@.*)\n(?:\n?{_FIELD}.*\n(?:.*@.*\n)*){{2,8}}")
_SUBJECT_LINE = re.compile(rf"(?m)^\*?{_SUBJECT}\*? ?[:：]\*?(.*)\n")
_TIME = re.compile(r"\d[:h.]\d\d\b")
_FORWARD_MARK = re.compile(
    r"(?i)[-_ ]*(?:(?:begin )?forwarded message|(?:anfang der )?weitergeleiteten? nachricht"
    r"|(?:début du )?message (?:transféré|réexpédié)|mensaje reenviado|doorgestuurd bericht"
    r"|messaggio inoltrato|mensagem encaminhada|forwarded by .*)[-_: ]*\n+"
)
_ORIGINAL_MARK = re.compile(
    r"(?i) *-{2,} ?(?:original message|ursprüngliche nachricht|message d'origine|mensaje original)"
    r" ?-{2,} *\n+"
)
_WROTE = r"(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|napisał|пишет|写道)"
# A time, an address or a year and name tells a mail program's line from "On 3 May the inspector wrote:".
_ATTRIBUTION = re.compile(
    rf"(?:(?=(?:On|Am|Le|El|Em|Il|Op|Den) |.*@)(?=.*(?:\d[:h.]\d\d|\d{{4}}, [A-Z]|@|\n.*@))"
    rf".{{5,200}}?(?:\n.{{0,100}}?)??{_WROTE}[^\n:]{{0,100}}|.{{1,200}}{_WROTE}(?= ?: *\n+>)"
    r"|.{1,200}@[\w.-]+>(?= ?: *\n+>)) ?[:：] *\n+"
)
_REPLY = re.compile(
    r"(?i)(?:\s*\[[^\]]*\])*\s*(?:re|aw|sv|vs|antw|odp|res|rif|r|ynt|ответ|回复|答复)(?:\[\d+\])? ?[:：]"
)
_FORWARD = re.compile(r"(?i)(?:\s*\[[^\]]*\])*\s*(?:fwd?|wg|tr|rv|enc|vb|i|doorst|pd|转发) ?[:：]")
_POINTS_BELOW = re.compile(
    r"(?i)\b(?:answers?|replies|responses?|comments?|notes)\b.*\b(?:below|in-?line|in (?:red|blue|bold))\b"
)
# Within ">" quotations only a bracketed name marks an answer, since "Ann: when?" is the other person's
# question.
_BRACKETED = re.compile(r"\[([^\W\d][\w .]{0,30})\]:? ?\S")
_TAG = re.compile(rf"{_BRACKETED.pattern}|([^\W\d]\w{{0,20}})(?:>+|:| [-–]) \S")
_COMPARISON = re.compile(r">=? ?[$£€]?\d")


class Message(NamedTuple):
    text: str
    subject: str = ""
    date: datetime.date | None = None
    sender: str = ""


class _Boundary(NamedTuple):
    start: int
    end: int
    is_forward: bool
    header: str


def split_history(text: str, subject: str, sender: str) -> list[Message]:
    """The new text, then each message that is passed on. A reply's history is old, and is dropped."""
    text = "\n".join(text.splitlines()) + "\n"
    text = re.sub(r"(?m)^(?:> ?)+(?!\d)", "", text) if _FORWARD.match(subject) else _unquote_forward(text)
    boundaries = list(_boundaries(text))
    starts = [*(boundary.start for boundary in boundaries), len(text)]
    new = _without_quotations(text[: starts[0]])
    quoted = "\n\n".join(re.findall(r"(?m)^> ?([^>\n].*)", text[: starts[0]]))
    tagged = _tagged_answers(quoted, sender, _BRACKETED)
    if quoted and not tagged and _answers_within_quotation(text[: starts[0]]):
        new = _without_quotations(re.sub(r"(?m)^> ?", "", _without_attributions(text[: starts[0]])))
    new = "\n\n".join([new, *tagged])
    earlier = [
        _message(boundary.header, _without_quotations(text[boundary.end : end]))
        for boundary, end in zip(boundaries, starts[1:], strict=True)
    ]
    if not earlier or boundaries[0].is_forward or not _REPLY.match(subject):
        return [Message(new), *earlier]
    if answers := _tagged_answers(earlier[0].text, sender):
        return [Message("\n\n".join([*answers, new]))]
    # Answers that are marked only by colour cannot be told from the questions, so both are kept.
    return [Message(f"{earlier[0].text}\n\n{new}" if _POINTS_BELOW.search(new) else new)]


def sender_name(field: str) -> str:
    name = re.sub(r"<[^<>]*>|\[mailto:.*|[*\"]", "", field).strip()
    return name or field.strip("<> ")


def _unquote_forward(text: str) -> str:
    """Some programs mark a forwarded message as a quotation."""
    for line in re.finditer(r"(?m)^(> ?)?(?=.*[A-Za-z])", text):
        if _FORWARD_MARK.match(text, line.end()) and not _ATTRIBUTION.search(text, 0, line.start()):
            return text[: line.start()] + re.sub(r"(?m)^> ?", "", text[line.start() :])
    return text


def _boundaries(text: str) -> Iterator[_Boundary]:
    end = 0
    for line in re.finditer(r"(?m)^[^>\n]", text):
        start = line.start()
        if start < end:
            continue
        forward = _FORWARD_MARK.match(text, start)
        mark = forward or _ORIGINAL_MARK.match(text, start)
        if header := _header_at(text, mark.end() if mark else start):
            end = (mark.end() if mark else start) + len(header)
        elif mark:
            end = mark.end()
        elif (said := _ATTRIBUTION.match(text, start)) and not text.startswith(">", said.end()):
            end = said.end()  # the earlier message follows without ">" marks
        else:
            continue
        yield _Boundary(start, end, bool(forward), header)


def _header_at(text: str, start: int) -> str:
    """The quoted header that begins at `start`, or nothing.

    An itinerary also has "From:" and "To:", so a header needs a subject, or an address and a time.
    """
    found = _HEADER.match(text, start)
    if not found:
        return ""
    header = found[0]
    subject = _SUBJECT_LINE.search(header)
    blank = header.find("\n\n", subject.start() if subject else 0)
    if blank >= 0 and header.count("\n", 0, blank) > 1:
        header = header[: blank + 1]  # the body may open with "Note: …"
    elif subject and "\n\n" in header:
        header = header[: subject.end()]
    return header if subject or ("@" in header.partition("\n")[0] and _TIME.search(header)) else ""


def _message(header: str, text: str) -> Message:
    subject = _SUBJECT_LINE.search(header)
    sender = re.split("[:：]", header.partition("\n")[0], maxsplit=1)[-1]
    date = find_date(_SUBJECT_LINE.sub("", header))
    return Message(text, subject[1].strip() if subject else "", date, sender_name(sender))


def _answers_within_quotation(text: str) -> bool:
    """Whether the writer points to answers below, where there is only quoted text."""
    above, _, below = text.partition("\n>")
    return bool(_POINTS_BELOW.search(above)) and not _without_quotations(f">{below}").strip()


def _without_attributions(text: str) -> str:
    return re.sub(rf"(?m)^{_ATTRIBUTION.pattern}(?=>)", "\n", text)


def _without_quotations(text: str) -> str:
    lines = _without_attributions(text).split("\n")
    marked = [line.lstrip(" ").startswith(">") for line in lines]

    def is_quoted(number: int) -> bool:
        """A lone line such as ">40% were rotten" is no quotation: wrapping put its sign first."""
        stands_alone = sum(marked[max(0, number - 1) : number + 2]) == 1
        return marked[number] and not (stands_alone and _COMPARISON.match(lines[number]))

    return "\n".join("" if is_quoted(number) else line for number, line in enumerate(lines))


def _tagged_answers(history: str, sender: str, form: re.Pattern[str] = _TAG) -> list[str]:
    """The answers that the sender typed into the old text, under their name or initials."""
    names = re.findall(r"[^\W\d_]+", sender.partition("@")[0].lower())
    initials = "".join(name[0] for name in names)
    own = {*names, " ".join(names), initials, initials[::-1]}
    answers = []
    for paragraph in re.split(r"\n\s*\n", history):
        for line in re.finditer(r"(?m)^|(?=\[)", paragraph):
            tag = form.match(paragraph, line.start())
            if tag and tag[tag.lastindex or 0].lower() in own:
                answers.append(paragraph[line.start() :])
                break
    return answers
