from pathlib import Path

import pytest
from documents.samples import prose, read_one, word, write_pdf, zipped

pytestmark = pytest.mark.usefixtures("in_process")

FAULTS = Path(__file__).parents[1] / "data" / "faults" / "questions"
LEASE = [
    ("4. Rent", "4"),
    ("4.1 The tenant pays monthly.", "4.1"),
    ("4.2 The tenant must:", "4.2"),
    ("(a) keep the roof sound;", "4.2(a)"),
    ("(b) insure against:", "4.2(b)"),
    ("(i) fire; and", "4.2(b)(i)"),
    ("(ii) flood; and", "4.2(b)(ii)"),
    ("(c) sweep the yard.", "4.2(c)"),
    ("These duties last for the whole term.", "4.2"),
    ("5. Notice", "5"),
    ("Either side may give a year of notice.", "5"),
]


def clauses(document):
    return [
        document.clause_at(block.end - 1)
        for block in document.blocks
        if document.text[block.end : block.end + 1] != " "
    ]


@pytest.mark.parametrize("extension", ["txt", "docx", "html", "pdf"])
def test_typed_numbers(tmp_path, extension):
    path = tmp_path / f"a.{extension}"
    lines = [line for line, _ in LEASE]
    content = {
        "txt": "\n\n".join(lines),
        "docx": word("".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)),
        "html": "".join(f"<p>{line}</p>" for line in lines),
    }.get(extension)
    if content is None:
        write_pdf(path, "#set par(spacing: 2em)\n" + "\n\n".join(f'#"{line}"' for line in lines))
    document = read_one(path, content)
    found = [(line, document.clause_at(document.text.index(line) + len(line) - 1)) for line in lines]
    assert found == LEASE


def test_figures_and_initials_are_no_clauses(tmp_path):
    lines = [
        "10 Downing Street",
        "4.2 million came.",
        "2.5 GW was added.",
        "A. Smith left.",
        "Rule 5 says no.",
    ]
    text = "\n\n".join(lines)
    assert set(clauses(read_one(tmp_path / "a.txt", text))) == {""}


def test_a_letter_is_told_from_a_roman_numeral(tmp_path):
    text = "Section 2. The fees are these:\n\n(h) mooring;\n\n(i) fuel;\n\n(j) water."
    assert clauses(read_one(tmp_path / "a.txt", text))[-3:] == ["2(h)", "2(i)", "2(j)"]


def test_lists_in_markdown_and_what_ends_them(tmp_path):
    text = (
        "# Plan\n\n## 2 Works\n\n1. Dredge.\n2. Paint.\n\n## 3 Costs\n\nLow.\n\n## Annex\n\n7. Hire.\n\nDone."
    )
    assert clauses(read_one(tmp_path / "a.md", text)) == ["", "2", "2(1)", "2(2)", "3", "3", "", "7", ""]


def test_an_automatic_number_stays_out_of_its_sentence():
    document = read_one(FAULTS / "auto-number-a.docx")
    sentence = "Signs in the car park were replaced because visitors found them confusing."
    assert sentence in prose(document)
    assert document.clause_at(document.text.index(sentence)) == "4.2"


def value(name, text):
    return f'<w:{name} w:val="{text}"/>'


def level(depth, form, text, more="", start=1):
    own = value("start", start) + value("numFmt", form) + value("lvlText", text)
    return f'<w:lvl w:ilvl="{depth}">{own}{more}</w:lvl>'


def in_list(list_id, depth):
    return f"<w:numPr>{value('ilvl', depth)}{value('numId', list_id)}</w:numPr>"


OUTLINE = level(0, "decimal", "%1.") + level(1, "decimal", "%1.%2") + level(2, "lowerLetter", "(%3)")
RESTART = f'<w:lvlOverride w:ilvl="0">{value("startOverride", 7)}</w:lvlOverride>'
REFORMAT = f'<w:lvlOverride w:ilvl="0">{level(0, "upperLetter", "%1.")}</w:lvlOverride>'
DELETED = "<w:rPr><w:del/></w:rPr>"


@pytest.mark.parametrize(
    ("levels", "override", "paragraphs", "expected"),
    [
        (OUTLINE, "", [(1, 0), (1, 1), (1, 2), (1, 2), (1, 1), (1, 2), (1, 0), (1, 1)],
         "1 1.1 1.1(a) 1.1(b) 1.2 1.2(a) 2 2.1"),
        (OUTLINE, "", [(1, 0), (2, 0), (1, 0)], "1 2 3"),
        (OUTLINE, RESTART, [(1, 0), (2, 0), (2, 0), (2, 1)], "1 7 8 8.1"),
        (OUTLINE, REFORMAT, [(2, 0), (2, 0)], "A B"),
        (OUTLINE, "", [(1, 1), (1, 0)], "1.1 2"),
        (OUTLINE, "", [(1, 0), in_list(1, 0) + DELETED, (1, 0)], "1 2"),
        (OUTLINE, "", [(1, 0), (4, 0), (0, 0), (99, 0), (1, 12)], "1 2"),
        (level(0, "upperRoman", "Article %1", start=4)
         + level(1, "decimalZero", "Section %1.%2", "<w:isLgl/>"),
         "", [(1, 0), (1, 1)], "IV 4.01"),
        (level(0, "decimal", "%1") + level(1, "decimal", "%1.%2", value("lvlRestart", 0)),
         "", [(1, 0), (1, 1), (1, 0), (1, 1)], "1 1.1 2 2.2"),
        (level(0, "decimal", "%1") + level(1, "decimal", "%1.%2", value("pStyle", "Clause")),
         "", [(1, 0), value("pStyle", "Clause"), value("pStyle", "Clause")], "1 1.1 1.2"),
        (level(0, "decimal", "REQ-%1"), "", [(1, 0)], "REQ-1"),
        (level(0, "bullet", "o"), "", [(1, 0)], ""),
        (level(0, "none", "%1."), "", [(1, 0)], ""),
    ],
    ids=["levels", "shared", "restart", "override", "skipped", "deleted", "linked", "legal", "unrestarted",
         "style", "worded", "bullet", "only a stop"],
)  # fmt: skip
def test_word_counts(tmp_path, levels, override, paragraphs, expected):
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        f'<w:abstractNum w:abstractNumId="1">{value("numStyleLink", "Clause")}</w:abstractNum>'
        f'<w:num w:numId="1">{value("abstractNumId", 0)}</w:num>'
        f'<w:num w:numId="2">{value("abstractNumId", 0)}{override}</w:num>'
        f'<w:num w:numId="4">{value("abstractNumId", 1)}</w:num>'
    )
    styles = f'<w:style w:styleId="Clause"><w:pPr><w:numPr>{value("numId", 1)}</w:numPr></w:pPr></w:style>'
    body = "".join(
        f"<w:p><w:pPr>{each if isinstance(each, str) else in_list(*each)}</w:pPr>"
        "<w:r><w:t>The rent is due.</w:t></w:r></w:p>"
        for each in paragraphs
    )
    document = read_one(tmp_path / "a.docx", word(body, numbering=numbering, styles=styles))
    assert " ".join(clauses(document)).strip() == expected


def test_opendocument_counts(tmp_path):
    def item(inner=""):
        return f"<list-item><p>The rent is due.</p>{inner}</list-item>"

    content = (
        '<all xmlns="text"><outline-style><level level="1" num-format="I" num-suffix="."/></outline-style>'
        '<list-style name="L"><level level="1" num-format="1" start-value="4"/>'
        '<level level="2" num-format="1" display-levels="2"/></list-style>'
        f'<body><text><list style-name="L">{item(f"<list>{item()}{item()}</list>")}</list>'
        f'<list style-name="L" continue-numbering="true">{item()}</list>'
        '<h outline-level="1">Annex</h></text></body></all>'
    )
    document = read_one(tmp_path / "a.odt", zipped({"content.xml": content}))
    assert clauses(document) == ["4", "4.1", "4.2", "5", "I"]
