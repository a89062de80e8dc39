"""Files within files: mail, mailboxes, archives and books."""

from email.message import EmailMessage

import pytest
from documents import samples
from documents.samples import prose, read_all, read_one, zipped

from mdsgui.corpus.units import row_in_words
from mdsgui.documents.collection import read_collection
from mdsgui.documents.sources import limits

pytestmark = pytest.mark.usefixtures("in_process")

SHUT = "The pier is shut."
OPEN = "The quay is open."
HEADER = "From: Bo Lee <bo@example.org>\nSent: 10 March 2024 16:00\nTo: Ann\nSubject: Pier\n\n"


def mail_with(**attachments):
    message = EmailMessage()
    message["Subject"] = "Papers"
    message.set_content(OPEN)
    for name, data in attachments.items():
        message.add_attachment(data, "application", "octet-stream", filename=name.replace("_", "."))
    message.add_attachment(b"logo", "image", "png", disposition="inline", filename="logo.png")
    return bytes(message)


def test_members_are_cited_by_name_at_any_depth_and_nothing_is_written(tmp_path):
    mail = mail_with(notes_txt=SHUT.encode(), more_zip=zipped({"a.md": SHUT, "b.exe": bytes(range(256))}))
    members = {"in/10.txt": OPEN, "in/2.eml": mail, "__MACOSX/._a": "x", "../../up.txt": SHUT, "bad.pdf": "x"}
    found = read_all(tmp_path / "all.zip", zipped(members))
    assert "damaged" in found.pop("all.zip/bad.pdf")
    assert list(found.items()) == [
        ("all.zip/in/2.eml", [OPEN]),
        ("all.zip/in/2.eml/notes.txt", [SHUT]),
        ("all.zip/in/2.eml/more.zip/a.md", [SHUT]),
        ("all.zip/in/10.txt", [OPEN]),
        ("all.zip/up.txt", [SHUT]),
        ("all.zip/in/2.eml/more.zip/b.exe", "unsupported file type (.exe)"),
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]
    assert read_all(tmp_path / "all.zip")["all.zip/up.txt"] == [SHUT]  # from the cache


def test_a_mailbox(tmp_path):
    separator = "From ann@example.org Fri Mar 15 09:30:00 2024\n"
    box = f"{separator}Subject: A\n\n{SHUT}\n\n>From May it opens.\n\n{separator}Subject: B\n\n{OPEN}\n"
    assert read_all(tmp_path / "a.mbox", box) == {
        "a.mbox#1": [SHUT, "From May it opens."],
        "a.mbox#2": [OPEN],
    }


def test_too_deep_costs_only_what_is_too_deep(tmp_path):
    data = zipped({"a.txt": SHUT})
    for _ in range(limits.MAX_DEPTH):
        data = zipped({"a.txt": SHUT, "z.zip": data})
    found = list(read_all(tmp_path / "a.zip", data).values())
    assert found == [[SHUT]] * limits.MAX_DEPTH + ["over the limit of 5 files one inside another"]


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("MAX_MEMBERS", 5, "5 files or messages"), ("MAX_UNPACKED_BYTES", 3_000_000, "3 MB when unpacked")],
)
def test_one_budget_serves_all_depths(tmp_path, monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    inner = zipped({"a.txt": SHUT, "b.bin": bytes(2_000_000)})
    assert len(read_all(tmp_path / "one.zip", zipped({"1.zip": inner}))) == 2
    (reason,) = read_all(tmp_path / "two.zip", zipped({"1.zip": inner, "2.zip": inner})).values()
    assert cause in reason


@pytest.mark.parametrize(
    ("subject", "rest"),
    [
        ("Fwd: Pier", HEADER + SHUT),
        ("For the board", HEADER + SHUT),
        ("Re: Pier", f"---------- Forwarded message ---------\n{HEADER}{SHUT}"),
        ("Look", "Begin forwarded message:\n\n> " + (HEADER + SHUT).replace("\n", "\n> ")),
    ],
)
def test_what_is_passed_on_has_its_own_sender_and_date(tmp_path, subject, rest):
    (tmp_path / "a.eml").write_bytes(samples.eml(subject, f"{OPEN}\n\n{rest}"))
    documents = read_collection([tmp_path]).documents
    assert [
        (each.source, each.stated_date, each.outline.speakers.at(0), prose(each)) for each in documents
    ] == [
        ("a.eml", "2024-03-15", "Ann", [OPEN]),
        ("a.eml#2", "2024-03-10", "Bo Lee", [SHUT]),
    ]


@pytest.mark.parametrize(
    "rest",
    [
        "Op 10 mrt 2024 om 16:00 schreef Bo <bo@example.org>:\n> Is it open?",
        "Am 10.03.2024 um 16:00 schrieb Bo Lee:\nIs it open?",
        "От: Bo <bo@example.org>\nОтправлено: 10 марта 2024 16:00\nКому: Ann\nТема: Pier\n\nIs it open?",
        f"{HEADER}Is it open?\n\n---------- Forwarded message ---------\n{HEADER}{SHUT}",
    ],
)
def test_a_replys_history_is_old_in_any_language(tmp_path, rest):
    assert prose(read_one(tmp_path / "a.eml", samples.eml("AW: Pier", f"{OPEN}\n\n{rest}"))) == [OPEN]


@pytest.mark.parametrize(
    "history",
    [
        f"{HEADER}Is it open?\n\n{SHUT}",
        f"On 10 March 2024 at 16:00, Bo wrote:\n> Is it open?\n>\n> {SHUT}\n>\n> > {OPEN}",
    ],
)
def test_answers_that_cannot_be_told_from_the_questions_are_kept(tmp_path, history):
    body = f"My answers are below in red.\n\n{history}"
    sentences = prose(read_one(tmp_path / "a.eml", samples.eml("RE: Pier", body)))
    assert set(sentences) == {"My answers are below in red.", "Is it open?", SHUT}


def test_questions_stay_out_if_the_answers_stand_between_them(tmp_path):
    body = f"My answers are below.\n\n> Is it open?\n\n{SHUT}"
    assert prose(read_one(tmp_path / "a.eml", samples.eml("RE: Pier", body))) == [
        "My answers are below.",
        SHUT,
    ]


def test_a_book_in_the_order_of_its_spine(tmp_path):
    note = '<a epub:type="noteref">1</a><aside epub:type="footnote">It was built in 1950.</aside>'
    book = read_one(tmp_path / "a.epub", samples.epub(f"<h1>One</h1><p>{SHUT}{note}</p>", f"<p>{OPEN}</p>"))
    assert (book.title, prose(book)) == ("Tides", [SHUT, OPEN])
    lock = {"META-INF/encryption.xml": '<a><CipherReference URI="book/text/0%20a.xhtml"/></a>'}
    assert "DRM" in read_all(tmp_path / "b.epub", samples.epub("x", **lock))["b.epub"]


def test_another_format_under_the_name_doc(tmp_path):
    assert prose(read_one(tmp_path / "a.doc", samples.rtf([SHUT]))) == [SHUT]


def test_every_shared_document_is_read_or_has_a_cause(shared):
    collection = read_collection([shared / "documents"], ocr=False)
    unread = {file.source.partition("/")[0] for file in collection.skipped if not file.awaits_ocr}
    assert unread == {"password.pdf", "tests-example.xls"}
    report = next(each for each in collection.documents if each.source == "annual-report-10k.pdf")
    section = report.outline.sections.at(report.text.index("Consolidated revenue of $42.2 billion"))
    assert section[1].startswith("Item 7. Management")
    rows = [report.row_at(block.start) for block in report.blocks if report.page_at(block.start) == 53]
    assert (
        "Revenue — February 2, 2019: $ 42,879; February 3, 2018: $ 42,151; January 28, 2017: $ 39,403 "
        "($ and shares in millions, except per share amounts)"
    ) in map(row_in_words, filter(None, rows))
