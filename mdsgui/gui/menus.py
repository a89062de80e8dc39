"""The menu bar and its shortcuts."""

from collections.abc import Callable
from functools import partial
from importlib.metadata import version

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from mdsgui.gui.widgets import dialogs
from mdsgui.gui.widgets.builders import menu_text
from mdsgui.gui.widgets.guide import Guide
from mdsgui.gui.widgets.theme import THEMES
from mdsgui.gui.workbench import Workbench
from mdsgui.summary.options import Format, GridFormat
from mdsgui.support.wording import printable

Key = QKeySequence.StandardKey
_BRIEFS = {
    "&Word brief…": Format.DOCX,
    "&PDF brief…": Format.PDF,
    "&HTML brief…": Format.HTML,
    "&Markdown brief…": Format.MARKDOWN,
    "&Text brief…": Format.TEXT,
}
_GRIDS = {
    "Grid for &Excel…": GridFormat.XLSX,
    "Grid for &Word…": GridFormat.DOCX,
    "Grid as &PDF…": GridFormat.PDF,
    "Grid as &HTML…": GridFormat.HTML,
    "Grid as &Markdown…": GridFormat.MARKDOWN,
    "Grid as &CSV…": GridFormat.CSV,
    "Grid as &JSON…": GridFormat.JSON,
}
_CHANGES = {
    "Changes for &Word…": Format.DOCX,
    "Changes as &PDF…": Format.PDF,
    "Changes as &HTML…": Format.HTML,
    "Changes as &Markdown…": Format.MARKDOWN,
    "Changes as &CSV…": Format.CSV,
    "Changes as &JSON…": Format.JSON,
}
_ABOUT = (
    "mdsgui {}\n\nA* search with a learned redundancy threshold follows Aker, Cohn and Gaizauskas. "
    "The Multi-Document Trimmer follows Zajic, Dorr, Lin, Monz and Schwartz.\n\n"
    "Word frequencies are from wordfreq by Robyn Speer (CC BY-SA 4.0). "
    "The parser is spaCy's en_core_web_sm (MIT). "
    "Questions and comparisons use all-MiniLM-L6-v2, ms-marco-MiniLM-L6-v2, nli-MiniLM2-L6-H768 and "
    "paraphrase-multilingual-MiniLM-L12-v2 from Sentence Transformers (Apache 2.0). Scans are read by "
    "Tesseract (Apache 2.0). "
    "The window uses Qt through PySide6 (LGPL 3). The sample documents are fictional and model-written."
)


def _add(menu: QMenu, text: str, call: Callable[[], object], keys: str | Key = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(keys))
    action.triggered.connect(lambda: call())
    return action


def build_menus(window: QMainWindow, bench: Workbench) -> None:
    bar = window.menuBar()
    session = bench.session
    need_summary = [
        *_file_menu(bench, bar.addMenu("&File")),
        *_edit_menu(bench, bar.addMenu("&Edit")),
        *_brief_menu(bench, bar.addMenu("&Brief")),
    ]
    need_grid = _grid_menu(bench, bar.addMenu("&Grid"))
    need_changes = _changes_menu(bench, bar.addMenu("&Changes"))
    need_summary += [*_view_menu(bench, bar.addMenu("&View")), *_model_menu(bench, bar.addMenu("&Model"))]
    export = QAction(window, shortcut=QKeySequence("Ctrl+E"))
    export.triggered.connect(bench.export.click)
    window.addAction(export)
    help_menu = bar.addMenu("&Help")
    _add(help_menu, "&Guide", lambda: Guide(window).show(), "F1")
    _add(
        help_menu,
        "&About",
        lambda: dialogs.ask(window, _ABOUT.format(version("mdsgui")), dialogs.Button.Close),
    )

    def enable() -> None:
        sections = session.brief.sections if session.brief else ()
        has_grid = session.cells.grid is not None
        has_brief = any(
            each.summary or each.stored or (each.section.is_grid and has_grid) for each in sections
        )
        for action in need_summary:
            action.setEnabled(has_brief)
        for action in need_grid:
            action.setEnabled(has_grid)
        has_changes = bench.changes.result is not None
        for action in need_changes:
            action.setEnabled(has_changes)
        by_tab: dict[object, bool] = {bench.grid: has_grid, bench.changes: has_changes}
        bench.export.setEnabled(by_tab.get(bench.tabs.currentWidget(), has_brief))

    for changed in (
        session.summary_changed,
        session.others_changed,
        session.grid_changed,
        bench.changes.shown,
    ):
        changed.connect(enable)
    bench.tabs.currentChanged.connect(enable)
    enable()


def _file_menu(bench: Workbench, menu: QMenu) -> list[QAction]:
    files = bench.files
    _add(menu, "&Open folder…", files.open_folder, Key.Open)
    _add(menu, "Open &project…", files.open_project, "Ctrl+Shift+O")
    recent = menu.addMenu("Open &recent")
    _add(menu, "Try the samp&le", files.open_sample)
    _add(menu, "A&dd documents…", files.add_files)
    _add(menu, "Re&fresh", bench.session.scheduler.refresh, "F5")
    menu.addSeparator()
    _add(menu, "&Save project", files.save, Key.Save)
    _add(menu, "Save project &as…", partial(files.save, ask=True), "Ctrl+Shift+S")
    exports = menu.addMenu("&Export")
    for text, format in _BRIEFS.items():
        _add(exports, text, partial(bench.exports.export, format))
    for what, candidates in (("Sentences", False), ("All candidates", True)):
        exports.addSeparator()
        for format in (Format.CSV, Format.JSON):
            _add(exports, f"{what} as {format.upper()}…", partial(bench.exports.export, format, candidates))
    menu.addSeparator()
    _add(menu, "Clear rece&nt list", files.recent.clear)
    _add(menu, "Clear &cache", files.clear_cache)
    _add(menu, "&Quit", bench.window().close, "Ctrl+Q")

    def list_recent() -> None:
        recent.clear()
        for path in files.recent.paths:
            _add(recent, menu_text(printable(str(path))), partial(files.open_paths, [path]))
        recent.setEnabled(not recent.isEmpty())

    menu.aboutToShow.connect(list_recent)
    return [exports.menuAction(), *exports.actions()]


def _edit_menu(bench: Workbench, menu: QMenu) -> list[QAction]:
    history = bench.session.history
    summary = bench.summary
    undo = history.createUndoAction(menu, "&Undo")
    redo = history.createRedoAction(menu, "&Redo")
    undo.setShortcuts(Key.Undo)
    redo.setShortcuts(Key.Redo)
    menu.addActions([undo, redo])
    menu.addSeparator()
    copy = _add(menu, "&Copy summary with citations", bench.exports.copy, Key.Copy)
    menu.addSeparator()
    menu.addActions(bench.sentence_actions.all)

    moves = [
        _add(menu, "Move u&p", partial(summary.move_selected, -1), "Ctrl+Up"),
        _add(menu, "Move &down", partial(summary.move_selected, 1), "Ctrl+Down"),
    ]
    disputes = _add(menu, "Show d&ispute", summary.show_disputes, "Ctrl+K")
    menu.addSeparator()
    _add(menu, "Clear a&ll pins and exclusions", bench.sentence_actions.clear)
    cut = _add(
        menu,
        "MDT: cut the last &sentence at the limit",
        lambda: bench.session.edit(
            "Cut the last sentence", bench.session.project.with_settings(cut_last=cut.isChecked())
        ),
    )
    cut.setCheckable(True)
    bench.session.project_changed.connect(
        lambda: cut.setChecked(bench.session.project.settings.method.cut_last)
    )
    for view, extra in ((summary.list, [*moves, disputes, copy]), (bench.candidates.view, [])):
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        view.addActions([*bench.sentence_actions.all, *extra])
    return [copy, disputes, *moves]


def _brief_menu(bench: Workbench, menu: QMenu) -> list[QAction]:
    sections = bench.sections
    _add(menu, "&Add a question", sections.add, "Ctrl+N")
    _add(menu, "Add a t&imeline", sections.add_timeline)
    _add(menu, "Give it a &title…", sections.retitle)
    menu.addSeparator()
    again = _add(menu, "&Choose again", sections.choose_again, "Ctrl+R")
    _add(menu, "Choose e&very section again", sections.choose_all_again)
    own = [
        again,
        _add(menu, "Lock or unlock t&his section", bench.summary.toggle_lock, "Ctrl+Shift+L"),
        _add(menu, "&Rename section…", sections.rename, "F2"),
        _add(menu, "D&uplicate section", sections.duplicate),
        _add(menu, "&Delete section", sections.delete),
    ]
    _add(menu, "Section &earlier in the brief", partial(sections.step, -1, moving=True), "Ctrl+Shift+PgUp")
    _add(menu, "Section &later in the brief", partial(sections.step, 1, moving=True), "Ctrl+Shift+PgDown")
    _add(menu, "&Previous section", partial(sections.step, -1), "Ctrl+PgUp")
    _add(menu, "Ne&xt section", partial(sections.step, 1), "Ctrl+PgDown")
    _add(menu, "Use all d&ocuments", sections.widen)
    menu.addSeparator()
    note = _add(menu, "Add a &note…", sections.add_note, "Ctrl+M")
    selected = _add(menu, "Add the selected &sentence or row", bench.add_selected, "Ctrl+Return")
    remove = _add(menu, "Re&move the selected quote or note", bench.summary.remove_selected, Key.Delete)
    remove.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    menu.addSeparator()
    _add(menu, "Save the &questions…", sections.save_questions)
    _add(menu, "As&k saved questions…", sections.open_questions)
    bench.summary.list.addActions([menu.addSeparator(), note, remove, *own])
    return [note, selected]


def _grid_menu(bench: Workbench, menu: QMenu) -> list[QAction]:
    actions = bench.grid_actions

    def offer_column() -> None:
        place = bench.session.cells.place
        bench.grid.column_menu(place.column if place else 0).popup(bench.grid.mapToGlobal(QPoint()))

    _add(menu, "&Try a grid of sample reports", bench.files.open_sample_grid)
    _add(menu, "Add columns from a saved &set…", actions.open_questions)
    own = [
        _add(menu, "Save the grid's &questions…", actions.save_questions),
        _add(menu, "Sort or change this &column…", offer_column),
        _add(menu, "Add the grid to the &brief", actions.add_to_brief),
    ]
    menu.addSeparator()
    exports = menu.addMenu("&Export the grid")
    for text, format in _GRIDS.items():
        _add(exports, text, partial(bench.exports.export_grid, format))
    return [*own, exports.menuAction(), *exports.actions()]


def _changes_menu(bench: Workbench, menu: QMenu) -> list[QAction]:
    _add(menu, "&Try comparing sample editions", bench.open_sample_editions)
    menu.addSeparator()
    return [_add(menu, text, partial(bench.export_changes, format)) for text, format in _CHANGES.items()]


def _view_menu(bench: Workbench, menu: QMenu) -> list[QAction]:
    for place in range(bench.tabs.count()):
        _add(
            menu,
            f"&{bench.tabs.tabText(place)}".replace("&Ch", "C&h"),
            partial(bench.show_tab, place),
            f"Ctrl+{place + 1}",
        )
    menu.addSeparator()
    _add(menu, "Go to &query", bench.go_to_query, "Ctrl+L")
    _add(menu, "Go to the quote&s", bench.summary.list.setFocus, "Ctrl+J")
    _add(menu, "&Why", partial(bench.inspect, bench.why), "Ctrl+8")
    _add(menu, "W&eights", partial(bench.inspect, bench.weights), "Ctrl+9")
    _add(menu, "&Find in the document", bench.find_in_document, Key.Find)
    _add(menu, "Next &match", partial(bench.reader.find_next, 1), "F3")
    _add(menu, "Pre&vious match", partial(bench.reader.find_next, -1), "Shift+F3")
    _add(menu, "Enlar&ge the candidates", bench.toggle_candidates_room, "F4")
    _add(menu, "F&ilter candidates", bench.find_candidates, "Ctrl+Shift+F")
    menu.addSeparator()
    _add(menu, "&Next-best summary", partial(bench.sentence_actions.turn, 1), "Ctrl+]")
    _add(menu, "Bette&r summary", partial(bench.sentence_actions.turn, -1), "Ctrl+[")
    snapshot = _add(menu, "Ta&ke snapshot", bench.sentence_actions.take_snapshot)
    menu.addSeparator()
    larger = _add(menu, "&Larger text", partial(bench.zoom, 1))
    larger.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
    _add(menu, "Sm&aller text", partial(bench.zoom, -1), "Ctrl+-")
    _add(menu, "&Usual text size", partial(bench.zoom, 0), "Ctrl+0")
    _panels_menu(bench, menu.addMenu("&Panels"))
    themes = menu.addMenu("T&heme")
    group = QActionGroup(menu)
    for theme in THEMES:
        action = group.addAction(_add(themes, f"&{theme.capitalize()}", partial(bench.set_theme, theme)))
        action.setCheckable(True)
        action.setChecked(theme == bench.theme)
    return [snapshot]


def _panels_menu(bench: Workbench, menu: QMenu) -> None:
    def toggle(name: str) -> None:
        bench.fold(name, not bench.is_folded(name))

    def show_state() -> None:
        for name, action in zip(bench.folding, menu.actions(), strict=True):
            action.setChecked(not bench.is_folded(name))

    for key, name in zip(("F6", "F7", "F8", "F9"), bench.folding, strict=True):
        _add(menu, f"&{name}", partial(toggle, name), key).setCheckable(True)
    menu.aboutToShow.connect(show_state)


def _model_menu(bench: Workbench, menu: QMenu) -> list[QAction]:
    models = bench.models
    _add(menu, "&Reset weights", models.reset)
    _add(menu, "&Save weights as a model…", models.save_current)
    _add(menu, "&Open model file…", models.open_file)
    menu.addSeparator()
    examples = [
        _add(menu, "Use this section as an e&xample", bench.examples.keep_section),
        _add(menu, "Use the &whole brief as examples", bench.examples.keep_brief),
        _add(menu, "Save as training &example…", bench.examples.keep_edited),
    ]
    _add(menu, "Add &past summaries as examples…", bench.examples.add_past_summaries)
    _add(menu, "&Build object type from a folder…", models.build_object_type)
    menu.addSeparator()
    _add(menu, "&Add models from folder…", models.add_from_folder)
    return examples
