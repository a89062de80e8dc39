"""Captions and the transcripts of meeting programs: speech without its time stamps and names."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, compress

from mdsgui.documents.cleaning import clean
from mdsgui.documents.content import Block
from mdsgui.documents.structure.captions import TIME, Cue, read_captions
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.documents.structure.punctuation import STOPS
from mdsgui.documents.structure.speakers import is_name, may_be_label

_NAME = r"[^\W\d][^\n:\[\]]{0,60}?"
_STAMPED = re.compile(
    rf"(?m)^[ \t]*(?:[\[(]?(?P<time>{TIME})[\])]?[ \t–-]+(?:From +)?(?P<name>{_NAME})"
    r"(?: to [\w ]+?)? *:(?!\d)"
    rf"|\[?(?P<name2>{_NAME})\]?[ \t]+(?:[\[(](?P<time2>{TIME})[\])]:?|(?P<time3>{TIME}) *(?::|$))"
    rf"|\[(?P<time4>{TIME})\]|(?P<time5>{TIME}) *$)"
)
_NOT_SPEECH = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|♪.*|.{1,60} (?:started|stopped) transcription")
_WORDS_A_STOP = 60  # speech with fewer stops was recognised without them
_UNSTOPPED_WORDS = 25  # such speech is cut, between two cues, into passages of about a sentence


def timed_turns(text: str) -> list[Block]:
    """The blocks of a transcript with time stamps, or an empty list for any other text."""
    if not re.search(r":\d", text):
        return []
    text = "\n".join(text.splitlines())
    preamble, cues = read_captions(text) if "-->" in text else _stamped(text)
    return [*split_paragraphs(preamble), *_turns(cues)] if cues else []


def _stamped(text: str) -> tuple[str, list[Cue]]:
    """The text above the first time stamp, and the cues.

    An agenda also has names and times, but its names do not recur, and its times do not count from the start
    of a recording.
    """
    marks = _marks(text)
    if len(marks) < 2:
        return "", []
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    cues = [
        Cue(_time(mark), _name(mark), line)
        for mark, end in zip(marks, ends, strict=True)
        for line in text[mark.end() : end].split("\n")
        if line.strip()
    ]
    names = [_name(mark) for mark in marks if _name(mark)]
    times = [_seconds(_time(mark)) for mark in marks]
    is_spoken = len(set(names)) < len(names) or re.match(r"0+:", _time(marks[0]))
    is_whole = len({cue.time for cue in cues}) > len(set(times)) / 2 and marks[0].start() < len(text) / 2
    return (text[: marks[0].start()], cues) if is_spoken and is_whole and times == sorted(times) else ("", [])


def _marks(text: str) -> list[re.Match[str]]:
    """The time stamps. One with an unusual name counts if it is set like the others, and is in order."""
    found = list(_STAMPED.finditer(text))
    is_sure = [not _name(mark) or is_name(_name(mark)) for mark in found]
    sure = list(compress(found, is_sure))
    forms = {mark.lastgroup for mark in sure}
    times = [0, *(_seconds(_time(mark)) for mark in sure), math.inf]
    return [
        mark
        for mark, is_mark, place in zip(found, is_sure, accumulate(map(int, is_sure)), strict=True)
        if is_mark
        or (
            mark.lastgroup in forms
            and may_be_label(_name(mark))
            and times[place] <= _seconds(_time(mark)) <= times[place + 1]
            and _is_set_apart(mark)
        )
    ]


def _is_set_apart(mark: re.Match[str]) -> bool:
    """Whether a time stands apart from its name, unlike a line of speech such as "and leave at 10:30"."""
    return not mark["time3"] or len(_name(mark).split()) == 1 or bool(re.search(r"\]|  |\t", mark[0].strip()))


def _name(mark: re.Match[str]) -> str:
    return (mark["name"] or mark["name2"] or "").strip()


def _time(mark: re.Match[str]) -> str:
    return next(value for group, value in mark.groupdict().items() if value and group.startswith("time"))


def _seconds(time: str) -> int:
    parts = re.split("[.,]", time)[0].split(":")
    return sum(int(part) * int(60**place) for place, part in enumerate(reversed(parts)))


def _stamp(time: str) -> str:
    minutes, seconds = divmod(_seconds(time), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _turns(cues: Sequence[Cue]) -> Iterator[Block]:
    tidy = (cue._replace(speaker=clean(cue.speaker), words=clean(cue.words)) for cue in cues)
    spoken = [cue for cue in tidy if cue.words and not _NOT_SPEECH.fullmatch(cue.words)]
    speech = " ".join(cue.words for cue in spoken)
    has_stops = sum(map(speech.count, STOPS)) * _WORDS_A_STOP > speech.count(" ")
    turn: list[Cue] = []
    for cue in spoken:
        is_long = not has_stops and sum(len(each.words.split()) for each in turn) >= _UNSTOPPED_WORDS
        if turn and (is_long or cue.opens_turn or cue.speaker != turn[0].speaker):
            yield _block(turn)
            turn = []
        turn.append(cue)
    if turn:
        yield _block(turn)


def _block(turn: Sequence[Cue]) -> Block:
    speaker = turn[0].speaker
    parts = [f"{speaker}:"] if speaker else []
    places = []
    offset = 0
    for cue in turn:
        places.append((offset, _stamp(cue.time)))
        offset += len(cue.words) + 1 + (len(f"{speaker}: ") if speaker and not offset else 0)
        parts.append(cue.words)
    return Block(" ".join(parts), speaker=speaker, places=places)
