"""The selected sentence's trim levels, found when the menu opens."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from mdsgui.gui.state.session import Session
from mdsgui.gui.state.tasks import WorkQueue
from mdsgui.gui.widgets.builders import menu_text, tooltip
from mdsgui.project import edits
from mdsgui.support.progress import Progress
from mdsgui.support.wording import shortened
from mdsgui.trimming.disfluency import without_disfluencies
from mdsgui.trimming.variant import Trim, Variant

LEVELS = "trim levels"


def _title(original: str, variant: Variant, others: list[Variant]) -> str:
    """Levels begin alike, so each is named by the words that its last step removes."""
    earlier = {cut for other in others if other.trims < variant.trims for cut in other.cuts}
    cuts = [cut for cut in variant.cuts if cut not in earlier] or variant.cuts
    gone = shortened(" … ".join(original[cut.start : cut.end].strip(" ,") for cut in cuts), 50)
    less = "also less" if variant.trims > 1 else "less"
    return f"{len(variant.text.split())} words, {less} {variant.rule} {gone}"


class TrimMenu(QMenu):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__("&Trim level", window)
        self._session = session
        self.setToolTipsVisible(True)
        self.aboutToShow.connect(self._list)

    def _list(self) -> None:
        """Only a shortlist is parsed beforehand, so any other sentence is parsed now."""
        session = self._session
        quote = session.quote
        summary = session.inspected
        analysis = session.analysis
        session.tasks.cancel(LEVELS, drop=True)
        self.clear()
        if not (summary and analysis and quote):
            return
        original = Variant(quote.original, (), 0, "")
        current = edits.edit_of(session.inspected_project, summary, quote)

        def offer(text: str, wording: Variant | None) -> None:
            action = QAction(menu_text(text), self, checkable=True, checked=wording == current.wording)
            action.setToolTip(tooltip(wording.text if wording else "Neither pin it nor fix its wording"))
            action.triggered.connect(
                lambda: session.edit_inspected(
                    "Trim level", lambda project: edits.set_wording(project, summary, quote, wording)
                )
            )
            self.addAction(action)

        def work(progress: Progress) -> list[list[Variant]]:
            if (
                quote.is_trimmable
                and quote.document.is_transcript
                and (tidy := without_disfluencies(original.text))
            ):
                return [[tidy], []]
            return [
                analysis.trimmed([original.text], level, progress)[0] if quote.is_trimmable else []
                for level in (Trim.SAFE, Trim.FULL)
            ]

        def show(found: list[list[Variant]]) -> None:
            safe, full = found
            risky = [variant for variant in full if all(variant.text != known.text for known in safe)]
            note.setText("Nothing can be trimmed")
            note.setVisible(not safe and not risky)
            for title, variants, among in (
                ("Safe", safe, safe),
                ("Full: check that the meaning holds", risky, full),
            ):
                if variants:
                    self.addSection(title)
                for variant in variants:
                    offer(_title(original.text, variant, among), variant)
            self._stay_on_screen()

        offer("Let the search choose", None)
        offer("Untrimmed", original)
        note = self.addAction("Looking for trims…")
        note.setEnabled(False)
        session.tasks.start(LEVELS, WorkQueue.SUMMARY, work, show)

    def _stay_on_screen(self) -> None:
        """Qt places a menu as it opens, and this one grows afterwards."""
        room = self.screen().availableGeometry()
        size = self.sizeHint()
        self.move(
            max(room.left(), min(self.x(), room.right() + 1 - size.width())),
            max(room.top(), min(self.y(), room.bottom() + 1 - size.height())),
        )
