"""Two editions, compared: what is a change, and what is not."""

import random

import docx
import pytest
import typst

import mdsgui
from mdsgui.claims.changes.change import ChangeKind
from mdsgui.claims.changes.headings import under
from mdsgui.corpus.alignment import Line, align
from mdsgui.documents.collection import read_collection
from mdsgui.summary.run.analysis import AnalysedCollection
from mdsgui.summary.settings import Scope

pytestmark = pytest.mark.usefixtures("in_process")

WORDS = """river stone market window garden engine letter harbour winter silver forest doctor castle ticket
    village teacher morning bridge council kitchen station island farmer summer mountain office pilot
    lantern orchard meadow anchor barrel candle desert feather glacier hammer jacket ladder mirror""".split()  # noqa: SIM905


def compared(tmp_path, old, new, suffixes=(".md", ".md")):
    paths = [tmp_path / f"{name}{suffix}" for name, suffix in zip(("old", "new"), suffixes, strict=True)]
    for path, text in zip(paths, (old, new), strict=True):
        if text is not None:
            path.write_text(text, "utf-8")
    return AnalysedCollection(read_collection(paths)).comparison(*(path.name for path in paths))


def listed(comparison):
    return [(each.old and each.old.text, each.new and each.new.text) for each in comparison.changes]


@pytest.mark.parametrize("seed", range(25))
def test_planted_edits_insertions_and_deletions_come_back_and_moves_do_not(tmp_path, seed):
    rng = random.Random(seed)

    def sentence():
        return f"The {' '.join(rng.sample(WORDS, rng.randint(8, 14)))} closed."

    def written(sections):
        parts = (f"## {n}. Part {name}\n\n{' '.join(own)}" for n, (name, own) in enumerate(sections, 1))
        return "\n\n".join(parts)

    old = [(name, [sentence() for _ in range(rng.randint(8, 20))]) for name in rng.sample(WORDS, 5)]
    new = [(name, list(own)) for name, own in old]
    planted = set()
    for number, (_, own) in enumerate(new):
        edited, deleted, moved, both = rng.sample(old[number][1], 4)
        for was in (edited, both):
            words = was.split()
            words[rng.randrange(1, len(words) - 1)] = rng.choice(["not", "seven", "42"])
            own[own.index(was)] = " ".join(words)
            planted.add((was, " ".join(words)))
        for each in (deleted, moved, " ".join(words)):
            own.remove(each)
        inserted = [sentence() for _ in range(rng.choice([1, 3, 45]))]
        at = rng.randrange(len(own))
        own[at:at] = inserted
        planted |= {(deleted, None), *((None, each) for each in inserted)}
        for each in (moved, " ".join(words)):
            target = rng.choice(new)[1]
            target.insert(rng.randrange(len(target)), each)
    rng.shuffle(new)
    found = listed(compared(tmp_path, written(old), written(new)))
    assert len(found) == len(planted) and set(found) == planted


def test_the_same_text_as_pdf_and_as_word_shows_no_change(tmp_path):
    rng = random.Random(0)
    source = ['#set page(width: 13cm, height: 12cm, numbering: "1")\n#set par(justify: true)']
    word = docx.Document()
    for number, heading in enumerate(["Orders", "Delivery", "Payment"], 1):
        source.append(f"= {number}. {heading}")
        word.add_heading(heading)
        for _ in range(4):
            text = " ".join(
                f"The well-known {' '.join(rng.sample(WORDS, 12))} cost 1.5 million." for _ in range(3)
            )
            source.append(text)
            word.add_paragraph(text)
        for item in (f"Keep the {heading} file for seven years.", f"Never sign {heading} forms alone."):
            source.append(f"+ {item}")
            word.add_paragraph(item, "List Bullet")
    rows = [["Charge", "Amount", "Days"], ["Late delivery", "150", "3"], ["Missing label", "20", "5"]]
    source.append(f"#table(columns: 3, inset: 9pt, {', '.join(f'[{cell}]' for row in rows for cell in row)})")
    table = word.add_table(len(rows), 3)
    for row, cells in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, cells, strict=True):
            cell.text = text
    (tmp_path / "old.pdf").write_bytes(typst.compile("\n\n".join(source).encode()))
    word.save(tmp_path / "new.docx")
    result = mdsgui.changes(tmp_path / "old.pdf", tmp_path / "new.docx")
    assert listed(result.comparison) == [] and "equal" in result.verdict


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("4.2 The rent is due monthly.", "5.1 The rent is due monthly."),
        ("(a) The rent is due monthly.", "(c) The rent is due monthly."),
        ("## Note 14 – Leases\n\nThe rent is due.", "## Note 15 – Leases\n\nThe rent is due."),
        ("The rent is due. The deposit is kept.", "The rent is due; the deposit is kept."),
        ("The tenant pays:\n\n- the rent;\n- the rates.", "The tenant pays the rent, the rates."),
        ('The "well-known" tenant pays.', "The “well known” tenant pays."),
    ],
)
def test_numbering_layout_and_typography_are_no_change(tmp_path, old, new):
    assert listed(compared(tmp_path, old, new)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1.5 GW was added to the grid.", "2.5 GW was added to the grid."),
        ("The dose is 1.5 mg a day.", "The dose is 15 mg a day."),
        ("The margin was -3% in May.", "The margin was 3% in May."),
        ("The plant gives 5 MW at most.", "The plant gives 5 mW at most."),
        ("The fee is £500 a month.", "The fee is €500 a month."),
        ("J. Smith signs for the tenant.", "K. Smith signs for the tenant."),
        ("Orrin bought Norvik in May.", "Norvik bought Orrin in May."),
        ("Spending must be < 5 million.", "Spending must be > 5 million."),
    ],
)
def test_the_smallest_change_of_meaning_is_listed_and_marked(tmp_path, old, new):
    comparison = compared(tmp_path, old, new)
    assert listed(comparison) == [(old, new)]
    assert "[-" in comparison.changes[0].redline.written() and "{+" in comparison.changes[0].redline.written()


def test_a_figure_that_opens_a_heading_is_a_number_only_in_a_sequence(tmp_path):
    text = "## {} Orders\n\nWe order.\n\n## {} Prices\n\nWe pay.\n\n## {} Day Notice\n\nWrite to us."
    assert listed(compared(tmp_path, text.format(1, 2, 30), text.format(2, 3, 60))) == [
        ("30 Day Notice", "60 Day Notice")
    ]


def test_a_sentence_that_stood_twice_and_now_stands_once_was_removed_from_its_own_section(tmp_path):
    text = "## Flats\n\nPets are banned. Rent is weekly.\n\n## Houses\n\n{}Gardens are kept."
    [change] = compared(tmp_path, text.format("Pets are banned. "), text.format("")).changes
    assert (change.kind, change.old.headings) == ("removed", ("Houses",))


def test_a_sentence_that_was_reworded_and_broken_up_is_one_change():
    old = [Line("The tenant pays the rent every month and the landlord mends the roof and the gutters.")]
    kept = [
        Line("The tenant pays the rent every month"),
        Line("and the landlord must mend the roof and the gutters."),
    ]
    assert align(old, kept).changed == [(range(1), range(2))]


def test_a_row_is_marked_by_its_heads_when_a_new_year_moves_its_figures_along(tmp_path):
    table = "| Item | {} | {} |\n|---|---|---|\n| Revenue | {} | {} |\n| Offices | 7 | 7 |"
    changes = compared(tmp_path, table.format(2022, 2021, 90, 80), table.format(2023, 2022, 95, 90)).changes
    assert (
        "Revenue — {+2023: 95;+} 2022: "
        in next(each for each in changes if each.passage.row).redline.written()
    )


def test_only_dates_that_roll_with_the_edition_are_folded(tmp_path):
    text = (
        "# Report\n\nThis report covers {0}. Stock is counted at 31 December {0}. Prices date from {0}. "
        "The works must end in {1}. We had {2} shops in {0}."
    )
    changes = compared(tmp_path, text.format(2022, 2030, 14), text.format(2023, 2031, 15)).changes
    assert [each.is_date_roll for each in changes] == [True, True, True, False, False]


def test_unrelated_documents_are_said_to_be_and_nothing_is_hidden(sample):
    result = mdsgui.changes(sample / "1-courier-closure.txt", sample / "5-traders-survey.txt")
    assert result.to_dict()["relation"] == "unrelated" and "unrelated" in result.verdict and result.changes


def test_versions_are_paired_past_a_long_insertion(folder_of):
    rng = random.Random(1)
    first, inserted = ([f"The {' '.join(rng.sample(WORDS, 9))} closed." for _ in range(n)] for n in (120, 60))
    folder = folder_of(
        " ".join([*first, "The toll was 14 pounds a day."]),
        " ".join([*first, "The toll was 16 pounds a day.", *inserted]),
    )
    index = AnalysedCollection(read_collection([folder])).index(Scope())
    pairs = [
        (index.sentences.texts[old], index.sentences.texts[new])
        for old, new in index.versions.reworded_as.items()
    ]
    assert pairs == [("The toll was 14 pounds a day.", "The toll was 16 pounds a day.")]


def test_a_rows_last_figure_is_not_marked_if_it_stayed(tmp_path):
    old = "| Item | 2019 | 2018 | 2017 |\n|---|---|---|---|\n| Revenue | 76 | 101 | 94 |"
    new = "| Item | 2020 | 2019 | 2018 |\n|---|---|---|---|\n| Revenue | 58 | 76 | 101 |"
    [change] = (each for each in compared(tmp_path, old, new).changes if each.passage.row)
    assert "101" not in change.words(ChangeKind.ADDED) + change.words(ChangeKind.REMOVED)


def test_a_renamed_section_is_known_by_its_text(tmp_path):
    kept = "Most of our staff belong to a union. Our agreements with them run for three years."
    other = "## Property\n\nWe own two factories and lease {} offices in the north of the country."
    old = f"# Report\n\n## Employees\n\n{kept}\n\n{other.format('three')}"
    new = f"# Report\n\n## Human capital\n\n{kept} The workforce is now 141,000.\n\n{other.format('nine')}"
    texts = [each.passage.text for each in under(compared(tmp_path, old, new), ["Employees"]).changes]
    assert "The workforce is now 141,000." in texts and not any("factories" in each for each in texts)


def test_a_comma_is_a_change_unless_it_only_ends_an_item(tmp_path):
    old, new = "Staff who are on leave are not paid.", "Staff, who are on leave, are not paid."
    comparison = compared(tmp_path, f"{old}\n\n- the boat is insured;", f"{new}\n\n- the boat is insured.")
    assert listed(comparison) == [(old, new)]
    assert comparison.changes[0].words(ChangeKind.ADDED) == "Staff, leave,"
