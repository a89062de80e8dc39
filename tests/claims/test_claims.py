"""The pairs and their labels are model-written."""

import pytest

import mdsgui
from mdsgui.claims.agreement import agreeing_with
from mdsgui.claims.claim import says_the_same

SAME = """
The mayor signed the harbour contract in secret. | In secret, the mayor signed a harbour contract.
The blast killed three workers. | A blast killed 3 workers, officials said.
Police said that the road was closed. | The road has been closed, according to the police.
However, the plant didn't reopen in May. | The plant did not reopen in May.
Sales rose 8 percent to 1,200 units. | Sales rose 8% to 1200 units.
Reed said the plant will close. | The plant will close, Reed said.
The deal is worth $5B. | The deal is worth 5 billion dollars.
The repairs cost £6.4m. | The repairs cost GBP 6,400,000.
The store was at minus five degrees. | The store was at −5 degrees.
""".strip().splitlines()

DIFFERENT = """
The blast killed 3 workers. | The blast killed 47 workers.
The blast killed 3 workers and hurt 40. | The blast killed 40 workers and hurt 3.
The jury convicted Hale of fraud. | The jury acquitted Hale of fraud.
The jury convicted Hale of fraud. | The jury convicted Pike of fraud.
Acme sued Lorn for breach of contract. | Acme was sued by Lorn for breach of contract.
The plant closed in June. | The plant will close in June.
The plant closed in June. | The plant nearly closed in June.
The drug is safe at this dose. | The drug is safe at this dose in mice.
The mayor took bribes from Acme. | The mayor took bribes from Acme, critics claimed.
The mayor took bribes from Acme. | Nobody said the mayor took bribes from Acme.
Reed said the plant will close. | Pike said the plant will close.
The company said we are to blame. | Police said we are to blame.
A few tenants paid the new rent. | Few tenants paid the new rent.
Site A failed the test. | Site B failed the test.
He resigned from the board in May. | He resigned from the board in May.
The margin was -5% in May. | The margin was 5% in May.
The result was -$5 million. | The result was $5 million.
The result was $(5) million. | The result was $5 million.
The result was (5) in all. | The result was 5 in all.
The laser draws 5 mW. | The laser draws 5 MW.
The fee is A$40. | The fee is $40.
The fee is 40 pounds. | The fee is 40 euros.
The wall is 5m long. | The wall is 5 million long.
Police said the road was closed. | The council said the road was closed.
The dam held through the flood. | The dam held through the flood?
The council closed the old bridge to traffic. | The council closed the old bridge to traffic after Monday.
The council closed the old bridge to traffic. | The council closed the old bridge to traffic after Reed.
The council closed the bridge to traffic. | The council closed the bridge to traffic and later relented.
Tenants pay the full rent in advance. | Tenants pay the full rent in advance after complaints.
The jury convicted Hale of fraud. | The jury convicted Hale of fraud and the judge freed him for good.
""".strip().splitlines()


@pytest.mark.parametrize("pair", SAME + DIFFERENT)
def test_agreement_needs_the_same_claim(pair):
    first, second = pair.split(" | ")
    assert says_the_same(first, second) == says_the_same(second, first) == (pair in SAME)


@pytest.mark.parametrize("case", ["denied", "direction", "figure", "plant", "swap"])
def test_conflicting_sentences_have_no_echo(data, case):
    index = mdsgui.summarize(data / "agreement" / case, trim="none")._pool.index
    assert len(index.documents) > 1
    assert not any(agreeing_with(index, sentence) for sentence in range(len(index)))


def test_echoes_come_from_other_documents_about_the_same_day(folder_of):
    claim = "The ferry was cancelled yesterday by the harbour master."
    others = [
        f"Notice {n} is posted at the quay for all passengers and their luggage to see." for n in range(3)
    ]
    dates = ["4 March 2024", "4 March 2024", "9 March 2024"]
    texts = [f"{date}\n\n{claim} {other}" for date, other in zip(dates, others, strict=True)]
    draft = texts[0] + " It is a draft."
    texts[0] += " It is final."
    index = mdsgui.summarize(folder_of(*texts, draft), trim="none")._pool.index
    assert [index.document_of[sentence] for sentence in agreeing_with(index, 0)] == [1]


def test_the_perfect_agrees_with_the_past_in_the_same_voice():
    assert says_the_same("The firm has sued.", "The firm sued.")
    assert not says_the_same("The firm has sued.", "The firm was sued.")


def test_little_is_not_a_little():
    assert not says_the_same("The rain did a little damage.", "The rain did little damage.")


def test_a_hyphen_after_a_word_is_no_minus_sign():
    assert says_the_same("The Route-66 bridge fell.", "The Route 66 bridge fell.")
