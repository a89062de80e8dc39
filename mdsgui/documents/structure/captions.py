"""WebVTT, SubRip and the like, as cues: identifiers and notes are left out, and each voice is kept apart."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mdsgui.documents.cleaning import clean, visible
from mdsgui.documents.structure.punctuation import STOPS, ends_sentence, opens_sentence
from mdsgui.documents.structure.speakers import is_name, may_be_label, speaker_label

TIME = r"\d{1,3}(?::\d\d?){1,2}(?:[.,]\d{1,3})?"
_TIMING = re.compile(rf"(?m)^[ \t]*(?:\d+[ \t]+)?({TIME})(?::\d+)?[ \t]*-->[ \t]*{TIME}.*$")
_REMARK = re.compile(r"\n[ \t]*\n(?:WEBVTT|NOTE|STYLE|REGION)(?=\s|$).*(?:\n.+)*")
_VOICE = re.compile(r"<v(?:\.[^\s<>]+)?(?:\s([^<>]*))?>|</v>")
_MARKUP = re.compile(r"(?i)</?(?:[cibu]|lang|ruby|font)\b[^<>]*>|<\d[\d:.]+>|\{\\[^{}]*\}|<rt>.*?</rt>")
_DASH = r"[-–—](?: |(?=[^\d\s-]))"
_NEW_VOICE = re.compile(rf">>+ ?|^{_DASH}|(?<=[.!?] ){_DASH}")
_LABEL = re.compile(r"([^:]{1,130}?) ?(?::(?: |$)|：)")
_SENTENCE_GAP = re.compile(r"(?<=[.!?]) (?=[^.!?:]{1,60}: )")
# With names on a smaller share of the cues, a short first line is only the start of a sentence.
_NAMED_SHARE = 0.8


class Cue(NamedTuple):
    time: str
    speaker: str
    words: str
    opens_turn: bool = False  # someone else speaks, who may have no name


class _Line(NamedTuple):
    """A line of a cue, or as much of it as one voice says."""

    time: str
    voice: str | None  # the speaker in the markup, or "" where someone unnamed takes over
    words: str
    opens_cue: bool


def read_captions(text: str) -> tuple[str, list[Cue]]:
    """The text above the first cue, and the cues."""
    preamble, payloads = _payloads(visible(text))
    lines = [line for time, payload in _with_name_lines(payloads) for line in _lines(time, payload)]
    cues: list[Cue] = []
    for cue in _attributed(lines):
        if not cues or cues[-1][1:3] != cue[1:3]:  # rolling captions show each line twice
            cues.append(cue)
    return preamble, cues


def _payloads(text: str) -> tuple[str, list[tuple[str, str]]]:
    """Each cue's time and text. Its identifier is the line above its times, whatever that says."""
    is_webvtt = text.lstrip().startswith("WEBVTT")
    if not re.search(r".\n.", text):  # double-spaced
        text = text.replace("\n\n", "\n")
    preamble, *rest = _TIMING.split(text)
    if not rest:
        return "", []
    above, _, first_identifier = preamble.rstrip().rpartition("\n")
    # Where blank lines are missing or misplaced, an identifier is known by its likeness to the first.
    pattern = _pattern(preamble) if re.fullmatch(r"\S*\d\S*", first_identifier.strip()) else None
    payloads = []
    for number, (time, body) in enumerate(zip(rest[::2], rest[1::2], strict=True), 1):
        has_next = number < len(rest) // 2
        if has_next and (_ends_in_lone_line(body) or _pattern(body) == pattern):
            body = body.rstrip().rpartition("\n")[0]
        if is_webvtt:  # a cue ends at an empty line
            body = _REMARK.sub("", body).strip().partition("\n\n")[0]
        payloads.append((time, body.strip()))
    if is_webvtt:
        return "", payloads
    return above if pattern or _ends_in_lone_line(preamble) else preamble, payloads


def _ends_in_lone_line(text: str) -> bool:
    """Whether a line stands between a blank line and the times that follow."""
    lines = text.split("\n")[1:-1]
    return len(lines) > 1 and not lines[-2].strip() and bool(lines[-1].strip())


def _pattern(text: str) -> tuple[str, bool]:
    """A text's last line with its numbers blanked, and whether it touches the times that follow."""
    filled = text.rstrip()
    last_line = filled.rpartition("\n")[2].strip()
    form = re.sub(r"\b[\da-f]+\b|\d+", "0", last_line) if re.search(r"\d", last_line) else ""
    return form, text.count("\n", len(filled)) == 1


def _with_name_lines(payloads: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Teams puts the speaker on a cue's first line. That becomes a voice, as WebVTT writes one."""
    firsts = [payload.partition("\n")[0].strip() if "\n" in payload else "" for _, payload in payloads]
    names = [first if may_be_label(first) and first[-1] not in STOPS else "" for first in firsts]
    names = ["" if re.search("[:<]", name) else name for name in names]
    counts = Counter(names)
    named = sum(is_name(name) or counts[name] > 1 for name in names if name)
    if named <= max(1, _NAMED_SHARE * len(payloads)) or all(text.isupper() for _, text in payloads):
        return payloads
    return [
        (time, f"<v {html.escape(name)}>{payload.removeprefix(name)}" if name else payload)
        for (time, payload), name in zip(payloads, names, strict=True)
    ]


def _lines(time: str, payload: str) -> Iterator[_Line]:
    """Split a cue into lines. A voice lasts to its end tag, the next voice or the end of the cue."""
    opens_cue = True
    untagged, *tagged = _VOICE.split(payload)
    spans = zip([None, *(name or "" for name in tagged[::2])], [untagged, *tagged[1::2]], strict=True)
    for name, span in spans:
        voice = name and clean(html.unescape(name))
        may_be_own_mark = bool(voice)
        for line in span.split("\n"):
            for number, turn in enumerate(_NEW_VOICE.split(clean(html.unescape(_MARKUP.sub("", line))))):
                if number and not may_be_own_mark and not (name and turn[:1].islower()):
                    voice = ""
                for words in filter(None, _SENTENCE_GAP.split(turn.strip())):
                    yield _Line(time, voice, words, opens_cue)
                    voice = None
                    opens_cue = may_be_own_mark = False


def _attributed(lines: Sequence[_Line]) -> Iterator[Cue]:
    """Make cues of lines. Words get a speaker only where the file names one."""
    labels = _labels(lines)
    names_hold = _names_only_changes(lines, labels)
    has_stops = any(ends_sentence(line.words) for line in lines)
    speaker = ""
    before = "."
    for line, label in zip(lines, labels, strict=True):
        words = _LABEL.sub("", line.words, count=1) if label else line.words
        runs_on = has_stops and not ends_sentence(before) and _continues(before, words)
        if label or line.voice is not None:
            speaker = label or line.voice or ""
        elif line.opens_cue and not (names_hold or runs_on or not before):
            speaker = ""
        yield Cue(line.time, speaker, words, opens_turn=line.voice == "" and not label)
        before = words


def _continues(unfinished: str, words: str) -> bool:
    """Whether `words` go on with an unfinished sentence. A name's capital may, but not that of "That"."""
    return words[:1].islower() or (
        (unfinished[-1:].isalnum() or unfinished.endswith(",")) and not opens_sentence(words)
    )


def _labels(lines: Sequence[_Line]) -> list[str]:
    """The speaker that each line opens with. People sign in to meetings under any name at all."""
    found = [match[1] if (match := _LABEL.match(line.words)) else "" for line in lines]
    openings = [label for label, line in zip(found, lines, strict=True) if line.opens_cue]
    all_are_labelled = sum(map(bool, openings)) > max(1, len(openings) / 2)
    is_tagged = False
    follows_stop = True
    labels = []
    for line, label in zip(lines, found, strict=True):
        is_tagged = bool(line.voice) or (is_tagged and line.voice is None and not line.opens_cue)
        # Speech would open with a capital and a plain word, so anything else is a name.
        is_no_speech = follows_stop and (label[:1].islower() or bool(re.search(r"[@|_(+]", label)))
        is_odd_name = may_be_label(label) and (is_no_speech or (all_are_labelled and line.opens_cue))
        is_speaker = label and not is_tagged and (is_odd_name or speaker_label(f"{label}: words"))
        labels.append(label if is_speaker else "")
        follows_stop = ends_sentence(line.words)
    return labels


def _names_only_changes(lines: Sequence[_Line], labels: Sequence[str]) -> bool:
    """Whether people take turns, and each is named on taking over and not again until the next turn."""
    names = list(filter(None, labels))
    takes_turns = 1 < len(set(names)) < len(names) and all(one != other for one, other in pairwise(names))
    return takes_turns and bool(labels[0]) and len(names) <= sum(line.opens_cue for line in lines) / 2
