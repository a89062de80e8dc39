"""Mail, citations and web pages as people and their programs write them."""

import pytest
from documents.samples import prose, read_one

pytestmark = pytest.mark.usefixtures("in_process")

SENTENCE = "The pier opens on 4 May."
STORY = f"<p>{SENTENCE} The repairs took a year.</p><p>The county paid for all of the work.</p>"


def mail(tmp_path, body, subject="Pier"):
    return prose(
        read_one(tmp_path / "a.eml", f"From: Ann Lee <ann@example.org>\nSubject: {subject}\n\n{body}")
    )


@pytest.mark.parametrize(
    "banner",
    [
        "[EXTERNAL] This message was sent from someone outside the company. Be careful with links.",
        "*** This email has been received from an external source. Please exercise caution. ***",
        "This Message Is From an Untrusted Sender\nYou have not previously corresponded with this sender.",
        "Think before you click! This sender is not from Norvik. Report suspicious mail to the help desk.",
        "This email has been scanned for viruses by the mail service.",
    ],
)
def test_a_gateways_banner_is_not_the_senders_words(tmp_path, banner):
    assert (
        mail(tmp_path, f"{banner}\n\n{SENTENCE}") == mail(tmp_path, f"{SENTENCE}\n\n{banner}") == [SENTENCE]
    )


@pytest.mark.parametrize(
    "warning",
    [
        "I think the email from the outside auditor is suspicious.",
        "The email from the external auditor says that the accounts are wrong.",
        "Staff clicked a phishing link on Monday, and the attachment held a virus.",
    ],
)
def test_a_senders_own_warning_is_kept(tmp_path, warning):
    assert mail(tmp_path, f"{warning}\n\n{SENTENCE}") == [warning, SENTENCE]


def test_answers_under_the_senders_name_are_found_in_the_quoted_mail(tmp_path):
    marked = "On 3 Mar, Tom <t@example.org> wrote:\n> When? [Ann] It opens in May.\n> Ann: who pays?"
    assert mail(tmp_path, f"See below.\n\n{marked}", "Re: Pier") == ["See below.", "[Ann] It opens in May."]
    header = "From: Tom <tom@example.org>\nSent: 3 March 2025 9:00\nTo: Ann Lee\nSubject: Pier"
    found = mail(tmp_path, f"Thanks.\n\n{header}\n\nWho pays?\nAL - The board pays.", "RE: Pier")
    assert "AL - The board pays." in found and "Who pays?" not in found


def test_legal_citations_stay_whole_and_other_sentences_still_end(tmp_path):
    sentences = [
        "It relied on Mass. Gen. Laws ch. 93A and on Tex. Bus. & Com. Code Ann. § 17.46 for that.",
        "The rule is in Doe v. Acme, 55 N.Y.S.2d 12 (App. Div. 1990), cert. denied.",
        "He cited Wis. Stat. Ann. § 100.18 and 45 Harv. L. Rev. 1021 in reply.",
        "The claim in Nat'l Fed'n of Indep. Bus. v. Sebelius failed.",
        "It is in Ohio Rev. Code Ann. § 2305.10 and N.Y. Gen. Bus. Law § 349 too.",
        "The firm lost in Ohio.",
        "Smith v. Jones was not cited there by Mr. Brown.",
        "Police left.",
    ]
    assert prose(read_one(tmp_path / "a.txt", " ".join(sentences))) == sentences


@pytest.mark.parametrize(
    "mark",
    [
        '<sup><a href="#n">3</a></sup>',
        '<a href="#n">3</a>',
        '<span class="sup">3</span>',
        "<sup>2</sup>",
        '<span style="position:relative;bottom:4px">3</span>',
    ],
)
@pytest.mark.parametrize("figure", ["96", "$4.25"])
def test_a_notes_mark_does_not_change_the_figure_before_it(tmp_path, figure, mark):
    page = f"<p>The count was {figure}{mark} in May.</p><p><sup>2</sup> Restated.</p>"
    assert prose(read_one(tmp_path / "a.html", page))[0] == f"The count was {figure} in May."


def test_a_power_is_one_unless_the_page_has_such_a_note(tmp_path):
    page = "<p>It had 10<sup>6</sup> cells at 8<sup>2</sup> sites.</p><p><sup>2</sup> Restated.</p>"
    assert prose(read_one(tmp_path / "a.html", page))[0] == "It had 10⁶ cells at 8 sites."


def test_prose_under_a_heading_references_is_read_and_a_list_of_works_is_not(tmp_path):
    own = [
        "Applicants must give two references from former landlords.",
        "Two referees in 2021 gave false names.",
    ]
    works = [
        "Smith, J. Letting in practice. Leeds.",
        "Lee A, Reed T. Rents and referees. J Housing 2020;4:1-9.",
    ]
    text = "\n\n".join(["Screening", SENTENCE, "References", *own, "Bibliography", *works])
    assert prose(read_one(tmp_path / "a.txt", text)) == [SENTENCE, *own]


@pytest.mark.parametrize(
    "body",
    [
        f'<div id="top"><h1>Quick links</h1><nav><a href="/">Home</a></nav></div><h2>Pier opens</h2>{STORY}',
        f'<div id="top"><h1>Pier opens</h1><div class="share"><a href="/">Share</a></div>{STORY}</div>',
    ],
)
def test_a_page_is_titled_by_its_headline_and_not_by_a_menu(tmp_path, body):
    assert read_one(tmp_path / "a.html", f"<title>Harbour News</title>{body}").title == "Pier opens"


def test_a_brace_in_a_style_sheets_string_does_not_reveal_hidden_text(tmp_path):
    sheet = '.x{content:"{"} .gone{display:none} .kept{background:url(data:a;display:none)}'
    page = f'<style>{sheet}</style><p class="kept">{SENTENCE}</p><p class="gone">The pier is shut.</p>'
    assert prose(read_one(tmp_path / "a.html", page)) == [SENTENCE]
