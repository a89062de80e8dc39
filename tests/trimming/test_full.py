import re

import pytest

from mdsgui.trimming.trimmer import trim_sentences
from mdsgui.trimming.variant import Trim


def stages(text):
    return [variant.text for variant in trim_sentences([text], Trim.FULL)[0]]


def test_the_papers_example_comes_out_in_its_stages(shared):
    paper = (shared / "papers" / "zajic-multi-document-trimmer.md").read_text(encoding="utf-8")
    printed = [line.replace("*", "") for line in re.findall(r"^- \(\d\) (.*canada.*)$", paper, re.MULTILINE)]
    assert len(printed) == 5
    # The paper's line breaks have added one hyphen and lost another.
    assert [stage.replace("-", "") for stage in stages(printed[0])] == [
        line.replace("-", "") for line in printed[1:]
    ]


def test_stages_go_from_the_rightmost_phrase_inwards():
    text = "After a long winter, rangers counted the deer in the valley near the border, which had no fence."
    assert stages(text) == [
        "After a long winter, rangers counted the deer in the valley.",
        "After a long winter, rangers counted the deer.",
        "Rangers counted the deer.",
    ]


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("The yard will close its gates in March.", "The yard will close its gates."),
        ("Officials said that the dam had burst.", "The dam had burst."),
        ("The recall also covers the blue model.", "The recall covers the blue model."),
        ("Moreover, the recall covers the blue model.", "The recall covers the blue model."),
        ("Three people, including the mayor, were badly hurt.", "Three people were badly hurt."),
        ("The old dam had burst, officials said.", "The old dam had burst."),
        ('"The old dam has burst," the mayor said.', '"The old dam has burst."'),
        ("According to the mayor, the dam has burst.", "The dam has burst."),
        ("The dam (a relic of the war) has finally burst.", "The dam has finally burst."),
        ("The mayor, a keen sailor, closed the port.", "The mayor closed the port."),
        ("When the river rose, the mayor closed the port.", "The mayor closed the port."),
        ("The mayor closed the port and called the army.", "The mayor closed the port."),
        ("The mayor closed the port because the river rose.", "The mayor closed the port."),
        ("The mayor, who had been warned, closed the port.", "The mayor closed the port."),
    ],
)
def test_each_rule(text, stage):
    assert stage in stages(text)


@pytest.mark.parametrize(
    "text",
    [
        "The whole plan depends on the weather.",
        "The new mayor sold a lot of land.",
        "The mayor and the bishop have left.",
        "The old general knew of and directed the plot.",
        "The mayor must choose between roads and schools.",
        "The mayor described the flood as a disaster.",
        "The mayor denied that the dam had burst.",
        'The banner read "close the port in the morning and call the army".',
    ],
)
def test_leaves_complements_and_the_inside_of_quotations(text):
    assert stages(text) == []


def test_never_ends_on_a_conjunction():
    found = stages("He seldom went ashore at the port, and then only at the urging of a cousin.")
    assert found and not any(stage.endswith("and.") for stage in found)
