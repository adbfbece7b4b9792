from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from postille.gui.widgets import choosers


def answer(name):
    """Type a name in the next dialog and accept it; cancel if it stays open."""

    def type_and_accept():
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(name)
        if name:
            dialog.accept()
        dialog.close()

    QTimer.singleShot(0, type_and_accept)


def test_each_chooser_starts_where_the_last_ended(window, tmp_path):
    (tmp_path / "poems").mkdir()
    (poem := tmp_path / "hymn.txt").write_text("Viens-tu")
    answer(str(poem))
    assert choosers.choose_files(window, "") == [poem]
    answer("poems")
    assert choosers.choose_folder(window, "") == tmp_path / "poems"
    answer("tagged")
    assert choosers.choose_destination(window, "", "hymn", {".csv": "CSV"}) == tmp_path / "tagged.csv"
    answer("")
    assert choosers.choose_file(window, "") is None
