"""What the user types while a long gesture is being stored is kept, and played back in order after it."""

from collections import deque

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from postille.gui.jobs import Jobs

_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick, QEvent.Type.ContextMenu)


class HeldInput(QObject):
    """Clicks are dropped instead: what lay under the pointer may have moved. Only Cancel gets through."""

    def __init__(self, jobs: Jobs, cancel_button: QWidget, cancel_action: QAction) -> None:
        super().__init__(jobs)
        self._jobs, self._cancel_button, self._cancel_action = jobs, cancel_button, cancel_action
        self._keys: deque[QKeyEvent] = deque()
        self._playing = False
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._play_one)
        jobs.waiting_changed.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if self._playing or self._cancels(event):
            return False
        if isinstance(event, QKeyEvent):
            if event.type() != QEvent.Type.ShortcutOverride:
                self._keys.append(QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))
        elif event.type() not in _CLICKS:
            return False
        # Accepting an override keeps the key from firing its shortcut, and brings it here as a press.
        event.accept()
        return True

    def _cancels(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return QKeySequence(event.keyCombination()) in self._cancel_action.shortcuts()
        button = self._cancel_button
        return (
            isinstance(event, QMouseEvent)
            and button.isVisible()
            and button.rect().contains(button.mapFromGlobal(event.globalPosition().toPoint()))
        )

    def _follow(self) -> None:
        self._playing = False
        if self._jobs.waiting:
            for window in QGuiApplication.topLevelWindows():
                window.installEventFilter(self)
        else:
            self._timer.start()

    def _play_one(self) -> None:
        if self._jobs.waiting:
            return
        if not self._keys:
            for window in QGuiApplication.topLevelWindows():
                window.removeEventFilter(self)
            return
        # Started first: if this key opens a dialog, the next ones are meant for that dialog.
        self._timer.start()
        key, self._playing = self._keys.popleft(), True
        if target := QApplication.activePopupWidget() or QApplication.focusWidget():
            QApplication.sendEvent(target, key)
        self._playing = False
