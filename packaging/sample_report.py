"""Write the sample collection's PDF, which is fictional and model-written like the rest of it."""

from pathlib import Path

import typst

_REPORT = """
#set document(title: "Independent review of the Alder Bridge closure", date: none)
#set page(paper: "a5", margin: 16mm, numbering: "1")
#set text(size: 11pt, hyphenate: false)
#show heading: set text(fill: rgb("#1f3a5f"))

#text(size: 17pt, weight: "bold")[Independent review of the Alder Bridge closure]

April 8, 2025

= Purpose

Wexmouth council commissioned this review to establish why the Alder Bridge was allowed to deteriorate.
The review examined maintenance records from 2015 onwards and interviewed nineteen officers.

= Maintenance

The council's structures team shrank from eleven engineers to four between 2016 and 2023.
Close inspections of the Alder Bridge were due every two years, but only one took place after 2018.

Engineers first recommended renewing the expansion joint in 2019.
The request for funds never reached the transport committee.

#pagebreak()

= Cost

Replacing the two cracked girders of the Alder Bridge will cost 7.1 million pounds.
Steel prices have risen since the transport committee set its budget.

#table(
  columns: (1fr, auto),
  stroke: 0.4pt,
  table.header[*Item*][*Million pounds*],
  [Girders], [5.2],
  [Expansion joint], [0.6],
  [Ferry and diversions], [1.3],
)

= Recommendations

The council should publish the condition of every bridge once a year.
Any repair that is postponed twice should be reported to the full council.
"""

if __name__ == "__main__":
    target = Path(__file__).resolve().parents[1] / "resources" / "sample" / "8-independent-review.pdf"
    target.write_bytes(typst.compile(_REPORT.encode()))
