from datetime import UTC, datetime, timedelta
from pathlib import Path

from postille.core.project.backups import Backup, worth_keeping


def test_backups_thin_out_with_age():
    start, kept = datetime(2027, 1, 1, tzinfo=UTC), set()
    for step in range(24 * 200):
        newest = Backup(Path(str(step)), "work", start + timedelta(minutes=40 * step))
        kept = worth_keeping(kept | {newest})
    ages = sorted(newest.made - backup.made for backup in kept)
    assert len(ages) <= 17
    assert ages[:3] == [timedelta(minutes=minutes) for minutes in (0, 40, 80)]
    assert ages[-1] > timedelta(days=30)
