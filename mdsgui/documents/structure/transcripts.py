"""Captions and the transcripts of meeting programs: speech without its time stamps and names."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mdsgui.documents.cleaning import clean
from mdsgui.documents.content import Block
from mdsgui.documents.structure.paragraphs import split_paragraphs
from mdsgui.documents.structure.punctuation import STOPS
from mdsgui.documents.structure.speakers import is_name, speaker_label

_TIME = r"\d{1,3}(?::\d\d?){1,2}(?:[.,]\d{1,3})?"
# A cue's number or name stands on the line above its times.
_CUE = re.compile(rf"(?m)^(?:(?:(?<=\n\n)\S+|\d+)\n)? *({_TIME}) *--> *{_TIME}.*$")
_NAME = r"[^\W\d][^\n:\[\]]{0,60}?"
_STAMPED = re.compile(
    rf"(?m)^[ \t]*(?:[\[(]?(?P<time>{_TIME})[\])]?[ \t–-]+(?:From +)?(?P<name>{_NAME})"
    r"(?: to [\w ]+?)? *:(?!\d)"
    rf"|\[?(?P<name2>{_NAME})\]?[ \t]+(?:[\[(](?P<time2>{_TIME})[\])]:?|(?P<time3>{_TIME}) *(?::|$))"
    rf"|\[(?P<time4>{_TIME})\]|(?P<time5>{_TIME}) *$)"
)
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>]+)>")
_MARKUP = re.compile(r"</?(?:[vcibu]|lang|ruby|font)\b[^<>]*>|<\d[\d:.]+>|\{\\[^{}]*\}|<rt>.*?</rt>")
_NOT_SPEECH = re.compile(r"\[[^\[\]]*\]|\([^()]*\)|♪.*|.{1,60} (?:started|stopped) transcription")
_REMARK = re.compile(r"(?m)^(?:WEBVTT|NOTE\b|STYLE$|REGION$).*(?:\n.+)*")
_NAMED_SHARE = 0.8  # of the cues; in fewer, a short first line is only the start of a sentence
_WORDS_A_STOP = 60  # speech with fewer stops was recognised without them
_UNSTOPPED_WORDS = 25  # such speech is cut, between two cues, into passages of about a sentence


class _Cue(NamedTuple):
    time: str
    speaker: str
    words: str


def timed_turns(text: str) -> list[Block]:
    """Nothing, unless the text is a transcript with time stamps."""
    if not re.search(r":\d", text):
        return []
    text = "\n".join(text.splitlines())
    preamble, cues = _captions(text) if "-->" in text else _stamped(text)
    return [*split_paragraphs(preamble), *_turns(cues)] if cues else []


def _captions(text: str) -> tuple[str, list[_Cue]]:
    preamble, *rest = _CUE.split(_REMARK.sub("", text) if text.startswith("WEBVTT") else text)
    chunks = [[line for line in map(str.strip, chunk.split("\n")) if line] for chunk in rest[1::2]]
    named = [
        len(lines) > 1 and is_name(lines[0]) and lines[0][-1] not in STOPS and ":" not in lines[0]
        for lines in chunks
    ]
    has_name_lines = sum(named) > max(1, _NAMED_SHARE * len(chunks)) and not text.isupper()
    cues: list[_Cue] = []
    speaker = ""
    for time, lines, has_name in zip(rest[::2], chunks, named, strict=True):
        if has_name_lines and has_name:
            speaker = lines.pop(0)
        for line in lines:
            voice = _VOICE.search(line)
            words = html.unescape(_MARKUP.sub("", line))
            if words.startswith((">>", "- ")):  # someone else speaks
                words = words.lstrip(">- ")
                speaker = ""
            if voice:
                speaker = html.unescape(voice[1])
            elif not has_name_lines and (label := speaker_label(words)):
                speaker = label
                words = words.removeprefix(f"{label}:")
            if not cues or cues[-1][1:] != (speaker, words):  # rolling captions show each line twice
                cues.append(_Cue(time, speaker, words))
    return preamble, cues


def _stamped(text: str) -> tuple[str, list[_Cue]]:
    """An agenda also has names and times, but they do not recur or count from the start of a recording."""
    marks = [mark for mark in _STAMPED.finditer(text) if not _name(mark) or is_name(_name(mark))]
    if len(marks) < 2:
        return "", []
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    cues = [
        _Cue(_time(mark), _name(mark), line)
        for mark, end in zip(marks, ends, strict=True)
        for line in text[mark.end() : end].split("\n")
        if line.strip()
    ]
    names = [_name(mark) for mark in marks if _name(mark)]
    times = [_seconds(_time(mark)) for mark in marks]
    is_spoken = len(set(names)) < len(names) or re.match(r"0+:", _time(marks[0]))
    is_whole = len({cue.time for cue in cues}) > len(set(times)) / 2 and marks[0].start() < len(text) / 2
    return (text[: marks[0].start()], cues) if is_spoken and is_whole and times == sorted(times) else ("", [])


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


def _turns(cues: Sequence[_Cue]) -> Iterator[Block]:
    tidy = (_Cue(time, clean(speaker), clean(words)) for time, speaker, words in cues)
    spoken = [cue for cue in tidy if cue.words and not _NOT_SPEECH.fullmatch(cue.words)]
    speech = " ".join(cue.words for cue in spoken)
    has_stops = sum(map(speech.count, STOPS)) * _WORDS_A_STOP > speech.count(" ")
    turn: list[_Cue] = []
    for cue in spoken:
        is_long = not has_stops and sum(len(each.words.split()) for each in turn) >= _UNSTOPPED_WORDS
        if turn and (is_long or cue.speaker != turn[0].speaker):
            yield _block(turn)
            turn = []
        turn.append(cue)
    if turn:
        yield _block(turn)


def _block(turn: Sequence[_Cue]) -> Block:
    speaker = turn[0].speaker
    parts = [f"{speaker}:"] if speaker else []
    places = []
    offset = 0
    for cue in turn:
        places.append((offset, _stamp(cue.time)))
        offset += len(cue.words) + 1 + (len(f"{speaker}: ") if speaker and not offset else 0)
        parts.append(cue.words)
    return Block(" ".join(parts), speaker=speaker, places=places)
