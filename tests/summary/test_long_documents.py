"""The general summary of one long document goes by its outline."""

import pytest

import mdsgui
from mdsgui.features.mode import Mode
from mdsgui.language.english.formulae import heads_a_summary, is_formula

FINDINGS = [
    "Flooding closed the coast road on nineteen days last winter.",
    "Repairs to the sea wall would cost less than a bypass.",
    "Villagers favour a higher wall by a wide margin.",
]


def study():
    def part(heading, sentences):
        return f"## {heading}\n\n{' '.join(sentences)}"

    notice = [
        f"The regional roads board makes statement {n} pursuant to the highways code." for n in range(8)
    ]
    surveys = (
        part(
            f"Survey {k}",
            [f"The regional roads board logged gauge {k}{n} in its survey book." for n in range(12)],
        )
        for k in range(1, 10)
    )
    return "\n\n".join(["# Coast road", part("Notice", notice), part("Key findings", FINDINGS), *surveys])


@pytest.mark.parametrize("mode", Mode)
def test_what_sums_it_up_is_quoted_and_its_notice_is_not(tmp_path, mode):
    (tmp_path / "study.md").write_text(study(), "utf-8")
    text = mdsgui.summarize(tmp_path, words=45, mode=mode, trim="none").text
    assert sum(finding in text for finding in FINDINGS) >= 2 and "pursuant" not in text


def test_a_question_still_finds_a_formula(tmp_path):
    (tmp_path / "study.md").write_text(study(), "utf-8")
    assert "pursuant" in mdsgui.summarize(tmp_path, query="highways code", words=30, trim="none").text


def test_headings_and_formulae():
    assert all(
        map(heads_a_summary, ["6 Conclusion and Future Work", "EXECUTIVE SUMMARY", "Fiscal 2023 Highlights"])
    )
    assert not any(map(heads_a_summary, ["Note 1 – Summary of Accounting Policies", "Revenue"]))
    assert all(map(is_formula, ["Refer to Note 7 for more.", "The terms are set out below."]))
    assert not is_formula("Sales rose in every part of the country.")


def test_an_annual_report_is_summarized_from_its_business_and_results(shared):
    summary = mdsgui.summarize(shared / "filings/companies/NIKE_2023_10K.pdf", words=130)
    assert "largest seller" in summary.text and "%" in summary.text
    assert not any(is_formula(quote.original) for quote in summary.sentences)
