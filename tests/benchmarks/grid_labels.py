"""What a right cell holds, for a grid of the eight filings. The questions and labels are model-written."""

from mdsgui.training.question_sets import LabelledQuestion, half_of

REPORTS = [
    *("AMAZON_2022", "BESTBUY_2023", "COSTCO_2022", "NIKE_2023", "WALMART_2023"),
    *("BOEING_2018", "BOEING_2019", "BOEING_2020"),
]
# For each report in turn. A bar parts equally right answers, and a dash means that the report has none.
ANSWERS = {
    "How many employees does the company have?": (
        "1,541,000; 90,000; 304,000; 83,700; 2.1 million; 153,000; 161,100; 141,000"
    ),
    "What was total revenue?": (
        "513,983; 46,298|46.3; 226,954; 51,217|51.2; 611,289|611.3; 101,127; 76,559; 58,158"
    ),
    "What was net income?": "2,722; 1,419; 5,844|5,915; 5,070; 11,680|11,292; 10,460; 636; 11,941|11,873",
    "Who is the chief executive?": "Jassy; Barry; Jelinek; Donahoe; McMillon; Muilenburg; Calhoun; Calhoun",
    "Where is the company headquartered?": (
        "Seattle|Puget Sound; Richfield; Issaquah; Beaverton; Bentonville; Chicago; Chicago; Chicago"
    ),
    "How large is the order backlog?": "110.4; -; -; -; -; 490,481; 463,403; 363,404",
    "Which firm audits the accounts?": (
        "Ernst; Deloitte; KPMG; Pricewaterhouse; Ernst; Deloitte; Deloitte; Deloitte"
    ),
    "How much cash did operations generate?": (
        "46,752|46.8; 1,824; 7,392; 5,841; 28,841|28.8; 15,322|15.3; 2,446|2.4; 18,410|18.4"
    ),
    "On which exchange are the shares traded?": "; ".join(
        ["Nasdaq", "New York Stock|NYSE", "NASDAQ", *["New York Stock|NYSE"] * 5]
    ),
    "How much was spent on advertising?": "20.6; 864; -; 4,060; 4.1; -; -; -",
}


def of_filings(root):
    paths = {path.stem.removesuffix("_10K"): path for path in (root / "filings").glob("*/*.pdf")}
    return [
        LabelledQuestion(
            paths[report], {"question": question, "figures": [] if own == "-" else own.split("|")}
        )
        for question, answers in ANSWERS.items()
        for report, own in zip(REPORTS, answers.split("; "), strict=True)
    ]


def of_policies(root):
    return [each for fitting in (False, True) for each in half_of(root, "policies", fitting)]
