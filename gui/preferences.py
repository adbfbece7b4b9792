"""What the user chose, kept from one launch to the next."""

from typing import Any

from PySide6.QtCore import QSettings

from postille.core.folders import data_folder


def _settings() -> QSettings:
    return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)


def recall(name: str, default: Any) -> Any:
    """The stored value, as the type of `default`."""
    settings = _settings()
    return settings.value(name, type=type(default)) if settings.contains(name) else default


def keep(name: str, value: object) -> None:
    _settings().setValue(name, value)


def names_under(group: str) -> list[str]:
    return [name for name in _settings().allKeys() if name.startswith(f"{group}/")]


def forget(name: str) -> None:
    _settings().remove(name)
