"""Saved progress: a log of answers in SQLite. Everything else is rebuilt from the log."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import platformdirs

from srmcalc.errors import InputError

# A change of schema raises this, and brings a tested migration from every earlier version.
SCHEMA_VERSION = 1
_SCHEMA = """CREATE TABLE answers (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    topic TEXT NOT NULL,
    level INTEGER NOT NULL,
    is_right INTEGER NOT NULL,
    hinted INTEGER NOT NULL,
    mistakes TEXT NOT NULL,
    tested TEXT NOT NULL
)"""
_COLUMNS = "time, topic, level, is_right, hinted, mistakes, tested"
_SECONDS_TO_WAIT = 20  # For another quiz to finish writing.


@dataclass(frozen=True)
class Entry:
    time: datetime
    topic: str
    level: int
    is_right: bool
    hinted: bool = False
    mistakes: tuple[str, ...] = ()
    tested: tuple[str, ...] = ()  # The mistakes that the question would have caught.


@dataclass(frozen=True)
class Store:
    path: Path

    @classmethod
    def of_user(cls) -> "Store":
        home = os.environ.get("SRMCALC_HOME") or platformdirs.user_data_dir("srmcalc", False)
        return cls(Path(os.path.expanduser(home), "progress.sqlite3"))  # noqa: PTH111 (may raise)

    def history(self) -> list[Entry]:
        if not os.path.exists(self.path):  # noqa: PTH110 (Path.exists raises where it may not look)
            return []
        with self._connected() as database:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it fails SQLite's check")
            if not self._has_schema(database):
                return []
            return list(
                map(_entry, database.execute(f"SELECT {_COLUMNS} FROM answers ORDER BY id"))
            )

    def record(self, entry: Entry) -> None:
        """Committed before it returns, so that nothing that ends the process can lose it."""
        row = (entry.time.isoformat(), entry.topic, entry.level, entry.is_right, entry.hinted)
        lists = " ".join(entry.mistakes), " ".join(entry.tested)
        with self._connected() as database:
            database.execute("BEGIN IMMEDIATE")
            if not self._has_schema(database):
                database.execute(_SCHEMA)
                database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            database.execute(
                f"INSERT INTO answers ({_COLUMNS}) VALUES (?,?,?,?,?,?,?)", row + lists
            )
            database.execute("COMMIT")

    def _has_schema(self, database: sqlite3.Connection) -> bool:
        # One statement, so that another quiz cannot create the table between two looks.
        version, tables = database.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > SCHEMA_VERSION:
            message = "was written by a newer srmcalc, and is left untouched. Upgrade srmcalc."
            raise InputError(message, str(self.path))
        if tables and not version:
            raise sqlite3.DatabaseError("it is not a progress file")
        return bool(version)

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            database = sqlite3.connect(self.path, timeout=_SECONDS_TO_WAIT, isolation_level=None)
            with closing(database):
                yield database
        except (OSError, sqlite3.OperationalError) as error:
            message = f"cannot be used ({error}). Set SRMCALC_HOME to a folder that you can write."
            raise InputError(message, str(self.path)) from None
        except sqlite3.ProgrammingError:
            raise  # A fault of ours, which says nothing about the file.
        except sqlite3.DatabaseError as error:
            message = f"is damaged ({error}), and is left untouched. Move it away to start afresh."
            raise InputError(message, str(self.path)) from None


def _entry(row: tuple) -> Entry:
    time, topic, level, is_right, hinted, mistakes, tested = row
    try:
        when = datetime.fromisoformat(time).astimezone(UTC)
        lists = tuple(str.split(mistakes)), tuple(str.split(tested))
        return Entry(when, str(topic), int(level), bool(is_right), bool(hinted), *lists)
    except (TypeError, ValueError):  # SQLite lets any column hold anything.
        raise sqlite3.DatabaseError("it holds an answer that cannot be read") from None
