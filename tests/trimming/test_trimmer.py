"""What holds for every variant, on sentences put together at random and then damaged."""

import random
import re
import subprocess
import sys
from itertools import pairwise

import pytest

from mdsgui.support.errors import Cancelled
from mdsgui.support.progress import Progress
from mdsgui.trimming import trimmer
from mdsgui.trimming.quotations import quotations
from mdsgui.trimming.trimmer import MAX_VARIANTS, trim_sentences
from mdsgui.trimming.variant import Trim

SLOTS = [
    ["", "However, ", "But ", "On Monday, ", "After the flood in May, ", "In a statement, ", "Police said "],
    ["Ann Reed", "Sen. Ted Marsh (R-Texas)", "the Trade Board (TB)", "Zoë Ng", "the mayor of Lorn"],
    [
        "",
        "",
        ", 45,",
        ", a teacher from Leeds,",
        ", however,",
        ", who served as mayor,",
        " — a keen sailor —",
    ],
    [" signed", " also approved", " on Friday rejected", " really liked", " did not sign"],
    [
        " the deal",
        " a plan for the port in the U.S.",
        ' the "deal of the year, however,"',
        " 40 km (25 miles) of road",
    ],
    ["", " on Tuesday", " in Oslo, where it rained", " and called the army", " because the river rose"],
    [".", ".", "", "!", ", sparking protests.", ", officials said.", ", though."],
]
DAMAGE = ['"', "'", "“", "(", ")", ",", " , ", "  ", "\n", "\u00a0", "—", "…", "😀", "\ud800"]


def random_sentences(seed, count, damaged):
    chance = random.Random(seed)
    for _ in range(count):
        text = "".join(map(chance.choice, SLOTS))
        for _ in range(damaged):
            at = chance.choice([0, len(text), *(space.start() for space in re.finditer(" ", text))])
            text = text[:at] + chance.choice(DAMAGE) + text[at:]
        yield text


def essence(text):
    """What is left when spacing, the first letter's case and closing punctuation are set aside."""
    squeezed = re.sub(r"[.,](?=[.\"”’']*$)", "", "".join(text.split()))
    return re.sub(r"[^\W\d_]", lambda letter: letter[0].lower(), squeezed, count=1)


@pytest.mark.parametrize("level", [Trim.SAFE, Trim.FULL])
@pytest.mark.parametrize("damaged", [0, 2])
def test_a_variant_is_its_sentence_less_the_recorded_cuts(level, damaged):
    texts = list(random_sentences(1, 250, damaged))
    results = trim_sentences(texts, level)
    assert sum(map(len, results)) > 100
    for text, variants in zip(texts, results, strict=True):
        assert (
            len({text, *(variant.text for variant in variants)})
            == len(variants) + 1
            <= MAX_VARIANTS[level] + 1
        )
        for earlier, later in pairwise(variants):
            assert set(earlier.cuts) < set(later.cuts) and earlier.trims < later.trims
        for variant in variants:
            edges = [0, *(edge for cut in variant.cuts for edge in cut[:2]), len(text)]
            assert edges == sorted(edges)
            kept = "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
            assert essence(variant.text) == essence(kept)
            assert set(re.findall(r"\w+", variant.text.lower())) <= set(re.findall(r"\w+", text.lower()))
            for start, end in quotations(text):
                lost = sum(max(0, min(end, cut.end) - max(start, cut.start)) for cut in variant.cuts)
                assert lost == 0 or (level == Trim.FULL and lost >= len("".join(text[start:end].split())))
            if not damaged:
                assert not re.search(r"^[\s,—]|\s[,.]|,[,.]|\s\s|\(\)|[,—]$", variant.text), text


def test_many_stages_are_thinned_but_the_shortest_stays():
    text = (
        "Rangers found a map"
        + "".join(f" of a {noun}" for noun in ["copy", "photo", "print", "sketch"] * 4)
        + "."
    )
    variants = trim_sentences([text], Trim.FULL)[0]
    assert len(variants) == MAX_VARIANTS[Trim.FULL]
    assert (variants[0].trims, variants[-1].text) == (1, "Rangers found a map.")


def test_parses_only_what_a_rule_might_trim(monkeypatch):
    parsed = []
    real = trimmer.parse
    monkeypatch.setattr(
        trimmer, "parse", lambda texts, progress: parsed.extend(texts) or real(texts, progress)
    )
    promising = "However, the council closed the bridge."
    texts = [
        "",
        "But no.",
        "The council closed the old bridge.",
        promising,
        promising,
        "But it " + "rained and " * 60,
    ]
    assert [len(variants) for variants in trim_sentences(texts, Trim.SAFE)] == [0, 0, 0, 1, 1, 0]
    assert trim_sentences(texts, Trim.NONE) == [[]] * len(texts)
    assert parsed == [promising]


def test_can_be_cancelled():
    progress = Progress(lambda *_: progress.cancel.set())
    with pytest.raises(Cancelled):
        trim_sentences(["However, the council closed the bridge."], Trim.SAFE, progress)


def test_importing_loads_neither_spacy_nor_rattler():
    code = "import sys, mdsgui.trimming.trimmer; sys.exit('spacy' in sys.modules or 'rattler' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
