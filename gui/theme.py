"""Colours and typefaces. Blue is right and orange is wrong, which colour-blind readers can tell apart."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication, QProxyStyle, QStyle, QStyleOption, QStyleOptionMenuItem, QWidget

from postille.gui import preferences

_READING_FAMILIES = ["Charter", "Iowan Old Style", "Georgia", "Noto Serif", "DejaVu Serif"]
_OUTLINED = (
    QStyle.PrimitiveElement.PE_FrameLineEdit,
    QStyle.PrimitiveElement.PE_Frame,
    QStyle.PrimitiveElement.PE_IndicatorCheckBox,
    QStyle.PrimitiveElement.PE_IndicatorItemViewItemCheck,
    QStyle.PrimitiveElement.PE_IndicatorRadioButton,
)
_ARROWS = {
    QStyle.StandardPixmap.SP_ArrowBack: "←",
    QStyle.StandardPixmap.SP_ArrowForward: "→",
    QStyle.StandardPixmap.SP_FileDialogToParent: "↑",
}


@dataclass(frozen=True)
class Colours:
    window: QColor
    paper: QColor
    raised: QColor
    line: QColor
    ink: QColor
    muted: QColor
    accent: QColor
    accent_wash: QColor
    error: QColor
    error_wash: QColor
    heat: QColor  # the worst cell of a matrix, still readable under `ink`
    highlight: QColor


# Each role, in the light then in the dark.
_ROLES = {
    "window": ("#f3f2ee", "#24272c"),
    "paper": ("#fffefb", "#1a1c20"),
    "raised": ("#ffffff", "#32363d"),
    "line": ("#d8d6cf", "#434851"),
    "ink": ("#1f2328", "#e6e6e3"),
    "muted": ("#61666e", "#a9afb8"),
    "accent": ("#1b62b0", "#7ab7f7"),
    "accent_wash": ("#dcebfa", "#203a57"),
    "error": ("#ad4400", "#ffa25e"),
    "error_wash": ("#fde6d3", "#4d2f17"),
    "heat": ("#f08a3c", "#a34d0e"),
    "highlight": ("#ffeda3", "#4b400d"),
}
LIGHT = Colours(**{role: QColor(light) for role, (light, _dark) in _ROLES.items()})
DARK = Colours(**{role: QColor(dark) for role, (_light, dark) in _ROLES.items()})


def colours() -> Colours:
    """Ask at each paint, so that a change of theme shows at once."""
    return DARK if QGuiApplication.palette().window().color().lightness() < 128 else LIGHT


def blend(start: QColor, end: QColor, share: float) -> QColor:
    channels = zip(
        (start.red(), start.green(), start.blue()), (end.red(), end.green(), end.blue()), strict=True
    )
    red, green, blue = (round(low + (high - low) * share) for low, high in channels)
    return QColor(red, green, blue)


def reading_font(points: float) -> QFont:
    font = QFont(_READING_FAMILIES)
    font.setStyleHint(QFont.StyleHint.Serif)
    font.setPointSizeF(points)
    return font


def interface_font(scale: float = 1, *, bold: bool = False) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    return font


def _arrow_icon(arrow: str) -> QIcon:
    picture, font = QPixmap(64, 64), interface_font(bold=True)
    picture.fill(Qt.GlobalColor.transparent)
    font.setPixelSize(64)
    with QPainter(picture) as painter:
        painter.setFont(font)
        painter.setPen(colours().ink)
        painter.drawText(picture.rect(), Qt.AlignmentFlag.AlignCenter, arrow)
    return QIcon(picture)


class _Style(QProxyStyle):
    def standardIcon(
        self, icon: QStyle.StandardPixmap, option: QStyleOption | None = None, widget: QWidget | None = None
    ) -> QIcon:
        # Qt's own dialogs put pictures on their buttons, which ours do not, and black arrows in the dark.
        if icon.name.startswith("SP_Dialog"):
            return QIcon()
        return _arrow_icon(_ARROWS[icon]) if icon in _ARROWS else super().standardIcon(icon, option, widget)

    def drawControl(
        self,
        element: QStyle.ControlElement,
        option: QStyleOption,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        # Fusion draws a menu's separators in translucent black.
        if isinstance(option, QStyleOptionMenuItem) and option.menuItemType == option.MenuItemType.Separator:
            painter.fillRect(
                option.rect.left() + 5, option.rect.center().y(), option.rect.width() - 10, 1, colours().line
            )
        else:
            super().drawControl(element, option, painter, widget)

    def drawPrimitive(
        self,
        element: QStyle.PrimitiveElement,
        option: QStyleOption,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        if element in _OUTLINED and colours() is DARK:
            # Fusion outlines a box with a darker shade of the window, which cannot be seen in the dark.
            palette = option.palette
            palette.setColor(QPalette.ColorRole.Window, DARK.muted)
            option.palette = palette
        super().drawPrimitive(element, option, painter, widget)
        if element == QStyle.PrimitiveElement.PE_PanelMenu:
            painter.setPen(blend(colours().line, colours().muted, 0.4))
            painter.drawRect(option.rect.adjusted(0, 0, -1, -1))


def apply_theme() -> None:
    """Follow the `theme` preference: "light", "dark", or the system's."""
    system = "dark" if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
    chosen = DARK if (preferences.recall("theme", "") or system) == "dark" else LIGHT
    role = QPalette.ColorRole
    palette = QPalette(chosen.raised, chosen.window)
    for colour, roles in (
        (chosen.paper, [role.Base]),
        (blend(chosen.paper, chosen.window, 0.6), [role.AlternateBase]),
        (chosen.raised, [role.ToolTipBase]),
        (chosen.line, [role.Mid]),
        (chosen.ink, [role.WindowText, role.Text, role.ButtonText, role.ToolTipText]),
        (chosen.muted, [role.PlaceholderText]),
        (chosen.accent, [role.Highlight, role.Link, role.LinkVisited, role.Accent]),
        (chosen.paper, [role.HighlightedText]),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, blend(chosen.muted, chosen.window, 0.35))
    if not isinstance(QApplication.style(), _Style):
        QApplication.setStyle(_Style("fusion"))
    QApplication.setPalette(palette)
    if chosen is DARK:
        # Fusion shades a spin box's outline from the window's colour.
        palette.setColor(role.Window, blend(DARK.line, DARK.muted, 0.3))
        QApplication.setPalette(palette, "QAbstractSpinBox")  # type: ignore[arg-type]
