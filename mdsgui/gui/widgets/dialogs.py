"""The questions that the window asks."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QInputDialog,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QWidget,
)

from mdsgui.gui.widgets.builders import column, having, label, labelled, row

Button = QMessageBox.StandardButton
_FORM_WIDTH = 460


def _buttons(dialog: QDialog, accepting: QDialogButtonBox.StandardButton) -> QDialogButtonBox:
    """One button that accepts the dialog, and Cancel."""
    buttons = QDialogButtonBox(accepting | QDialogButtonBox.StandardButton.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def ask_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title)
    return Path(name) if name else None


def ask_files(parent: QWidget, title: str) -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, title)[0]]


def ask_file(parent: QWidget, title: str, kinds: str) -> Path | None:
    name = QFileDialog.getOpenFileName(parent, title, filter=kinds)[0]
    return Path(name) if name else None


def ask_save_path(parent: QWidget, title: str, suggestion: Path, kind: str) -> Path | None:
    """The path always has the suggestion's extension, and the dialog has confirmed any overwriting."""
    name = QFileDialog.getSaveFileName(parent, title, str(suggestion), f"{kind} (*{suggestion.suffix})")[0]
    if not name:
        return None
    if Path(name).suffix.lower() == suggestion.suffix:
        return Path(name)
    path = Path(name + suggestion.suffix)
    return path if not path.exists() or confirm(parent, f"{path.name} exists. Replace it?") else None


def ask_line(parent: QWidget, title: str, prompt: str, suggestion: str = "") -> str | None:
    """Returns None if cancelled."""
    text, accepted = QInputDialog.getText(parent, title, prompt, text=suggestion)
    return text.strip() if accepted else None


def ask_fields(parent: QWidget, title: str, about: str, fields: Mapping[str, str | None]) -> dict[str, str]:
    """Returns the fields that were changed. None stands for several values, which stay unless typed over."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    form = QFormLayout()
    boxes = {name: having(QLineEdit(value or ""), accessibleName=name) for name, value in fields.items()}
    for name, box in boxes.items():
        box.setPlaceholderText("They differ" if fields[name] is None else "None")
        box.setCursorPosition(0)
        form.addRow(f"&{name.capitalize()}", box)
    buttons = _buttons(dialog, QDialogButtonBox.StandardButton.Ok)
    dialog.setLayout(column(label(about, wrap=True), form, buttons, margin=12))
    dialog.setMinimumWidth(_FORM_WIDTH)
    typed = {name: " ".join(box.text().split()) for name, box in boxes.items()} if dialog.exec() else {}
    dialog.deleteLater()
    return {name: text for name, text in typed.items() if text != (fields[name] or "")}


def ask_password(parent: QWidget, name: str) -> str:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Locked PDF")
    box = having(QLineEdit(), accessibleName="Password", echoMode=QLineEdit.EchoMode.Password)
    buttons = _buttons(dialog, QDialogButtonBox.StandardButton.Ok)
    about = label(
        f"Enter the password of {name}. Neither it nor the file's text is kept on disk, "
        "except for the quotes that you save or export.",
        wrap=True,
    )
    dialog.setLayout(column(about, box, buttons, margin=12))
    password = box.text() if dialog.exec() else ""
    dialog.deleteLater()
    return password


def ask_choice(parent: QWidget, title: str, prompt: str, choices: Sequence[str]) -> str | None:
    choice, accepted = QInputDialog.getItem(parent, title, prompt, choices, editable=False)
    return choice if accepted else None


def ask(parent: QWidget, text: str, buttons: Button, details: str = "") -> Button:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "mdsgui", text, buttons, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setDetailedText(details)
    return Button(box.exec())


def confirm(parent: QWidget, question: str) -> bool:
    return ask(parent, question, Button.Yes | Button.No) == Button.Yes


def ask_about_changed_file(parent: QWidget, name: str) -> Button:
    """Returns Save for saving under another name, and Yes for replacing the file."""
    text = (
        f"{name} may have changed on disk since this work was opened or last saved. "
        "Replacing it would lose those changes."
    )
    box = QMessageBox(
        QMessageBox.Icon.Warning, "mdsgui", text, Button.Save | Button.Yes | Button.Cancel, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.button(Button.Save).setText("Save &as…")
    box.button(Button.Yes).setText("&Replace")
    box.setDefaultButton(Button.Save)
    return Button(box.exec())


def wait(parent: QWidget, text: str, look_again: SignalInstance, until: Callable[[], bool]) -> None:
    """Block the window until the condition holds, or the analyst cancels."""
    dialog = QDialog(parent)
    dialog.setWindowTitle("mdsgui")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    buttons.rejected.connect(dialog.reject)
    dialog.setLayout(column(label(text), buttons, margin=12))

    def close_if_done() -> None:
        if until():
            dialog.accept()

    look_again.connect(close_if_done)
    dialog.exec()
    look_again.disconnect(close_if_done)
    dialog.deleteLater()


def ask_example(parent: QWidget, name: str, summary: str) -> tuple[str, str] | None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Save as training example")
    name_box = having(QLineEdit(name), accessibleName="Name")
    text_box = QPlainTextEdit(summary, tabChangesFocus=True)
    text_box.setAccessibleName("The summary to learn from")
    buttons = _buttons(dialog, QDialogButtonBox.StandardButton.Save)
    about = label(
        "Approve this summary, edit it, or paste your own. It is kept on this machine, with the query "
        "and a copy of the documents' text, under “My examples” in the Training tab.",
        wrap=True,
    )
    name_row = row(labelled("&Name", name_box), name_box)
    dialog.setLayout(column(about, name_row, text_box, buttons, margin=12))
    dialog.resize(600, 420)
    return (name_box.text().strip(), text_box.toPlainText()) if dialog.exec() else None
