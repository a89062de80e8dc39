"""The manual, read inside the window so that it needs no browser or network."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from mdsgui.support.locations import manual

_PICTURE_WIDTH = 820
_BESIDE_PICTURE = 70  # both margins and the scroll bar, so that nothing scrolls sideways


class Guide(QTextBrowser):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowFlag(Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("mdsgui guide")
        self.setAccessibleName("Guide")
        self.setOpenExternalLinks(True)
        self.addAction("Close", QKeySequence("Esc"), self.close)
        self.document().setDocumentMargin(20)
        self.setSource(QUrl.fromLocalFile(str(manual("guide.md"))))
        self.resize(_PICTURE_WIDTH + _BESIDE_PICTURE, 680)

    def loadResource(self, type: int, name: QUrl | str) -> object:
        if type != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(type, name)
        picture = QImage(str(manual("images") / QUrl(name).fileName()))
        # Scaled here, because the browser's own scaling drops pixels and garbles the text in them.
        width = min(picture.width(), round(_PICTURE_WIDTH * self.devicePixelRatioF()))
        picture = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(max(1, width / _PICTURE_WIDTH))
        return picture
