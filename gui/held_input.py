"""What the user types while a long gesture is being stored is kept, and played back in order after it."""

from collections import deque

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence, QSinglePointEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFileDialog, QScrollBar, QWidget

from postille.gui.jobs import Jobs

_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick, QEvent.Type.ContextMenu)


class HeldInput(QObject):
    """For the window that holds `cancel_button`. Closing it waits too.

    Clicks are dropped, since what lay under the pointer may move. Scrolling and Cancel get through.
    """

    def __init__(self, jobs: Jobs, cancel_button: QWidget, cancel_action: QAction) -> None:
        super().__init__(jobs)
        self._jobs, self._cancel_button, self._cancel_action = jobs, cancel_button, cancel_action
        self._keys: deque[QKeyEvent] = deque()
        self._playing = self._closing = False
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._play_one)
        jobs.waiting_changed.connect(self._follow)
        # They were typed for the state that the gesture would have left.
        jobs.wait_failed.connect(self._keys.clear)

    @property
    def _owner(self) -> QWidget:
        return self._cancel_button.window()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and self._keys:
            self._timer.start()
        elif self._playing:
            return False
        elif event.type() == QEvent.Type.Close and watched is self._owner.windowHandle():
            self._closing = True
            event.ignore()
            return True
        elif isinstance(event, QKeyEvent):
            return self._hold(event)
        elif event.type() in (*_CLICKS, QEvent.Type.Wheel):
            return not (isinstance(event, QSinglePointEvent) and self._is_harmless(event))
        return False

    def _hold(self, key: QKeyEvent) -> bool:
        if QKeySequence(key.keyCombination()) in self._cancel_action.shortcuts():
            return False
        # A key left down would go on to review words that were never shown.
        if key.type() != QEvent.Type.ShortcutOverride and not key.isAutoRepeat():
            self._keys.append(QKeyEvent(key.type(), key.key(), key.modifiers(), key.text()))
        # Accepting an override keeps the key from firing its shortcut, and brings it here as a press.
        key.accept()
        return True

    def _is_harmless(self, event: QSinglePointEvent) -> bool:
        target = self._owner.childAt(self._owner.mapFromGlobal(event.globalPosition().toPoint()))
        if target is self._cancel_button or isinstance(target, QScrollBar):
            return True
        scrolls = target is not None and isinstance(target.parent(), QAbstractScrollArea)
        return scrolls and event.type() == QEvent.Type.Wheel

    def _follow(self) -> None:
        self._playing = False
        if self._jobs.waiting:
            self._watch()
        else:
            self._timer.start()

    def _watch(self) -> None:
        """Our window, with its dialogs and menus."""
        ours = self._owner.windowHandle()
        for window in QGuiApplication.topLevelWindows():
            if ours and (window is ours or ours.isAncestorOf(window)):
                window.installEventFilter(self)

    def _play_one(self) -> None:
        if self._jobs.waiting:
            return
        front = QApplication.activeModalWidget() or self._owner
        if isinstance(front, QFileDialog):
            # The system's own dialog cannot be given keys, and they are not meant for the text.
            self._keys.clear()
        if not self._keys:
            self._release()
            return
        # Shortcuts work only in the active window, so the keys wait until ours is.
        if not front.isActiveWindow():
            self._watch()
            return
        # Started first: if this key opens a dialog, the next ones are meant for that dialog.
        self._timer.start()
        key, self._playing = self._keys.popleft(), True
        QApplication.sendEvent(QApplication.activePopupWidget() or QApplication.focusWidget() or front, key)
        self._playing = False

    def _release(self) -> None:
        for window in QGuiApplication.topLevelWindows():
            window.removeEventFilter(self)
        if self._closing:
            self._closing = False
            self._owner.close()
