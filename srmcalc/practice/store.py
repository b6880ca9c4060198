"""Saved progress: a log of answers in SQLite. Everything else is rebuilt from the log."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime
from itertools import chain
from pathlib import Path
from typing import Any

import platformdirs
from msgspec import Struct
from msgspec.structs import asdict

from srmcalc.errors import InputError

# Each takes the file to the next schema, starting from an empty one.
_MIGRATIONS = (
    (
        """CREATE TABLE answers (
            id INTEGER PRIMARY KEY,
            time TEXT NOT NULL,
            topic TEXT NOT NULL,
            level INTEGER NOT NULL,
            is_right INTEGER NOT NULL,
            hinted INTEGER NOT NULL,
            mistakes TEXT NOT NULL,
            tested TEXT NOT NULL
        )""",
    ),
    (
        "ALTER TABLE answers ADD is_skipped INTEGER NOT NULL DEFAULT 0",
        *(
            f"ALTER TABLE answers ADD {column} TEXT NOT NULL DEFAULT ''"
            for column in ("question", "typed", "template", "sums", "cards")
        ),
    ),
)
SCHEMA_VERSION = len(_MIGRATIONS)
_TRUTHS = ("is_right", "hinted", "is_skipped")
_LISTS = ("mistakes", "tested", "cards")
_TEXTS = ("topic", "question", "typed", "template", "sums")
_SECONDS_TO_WAIT = 20  # For another quiz to finish writing.


class SavedAnswer(Struct, frozen=True):
    time: datetime
    topic: str
    level: int
    is_right: bool
    hinted: bool = False
    mistakes: tuple[str, ...] = ()
    tested: tuple[str, ...] = ()  # The mistakes that the question would have caught.
    is_skipped: bool = False
    question: str = ""  # A problem's fields as JSON. Schema 1 did not keep them.
    typed: str = ""
    template: str = ""
    sums: str = ""  # The `substance_of` a question that has no template. The schema names it so.
    cards: tuple[str, ...] = ()

    @property
    def day(self) -> date:
        return self.time.astimezone().date()


class Store(Struct, frozen=True):
    path: Path

    @classmethod
    def of_user(cls) -> "Store":
        home = os.environ.get("SRMCALC_HOME") or platformdirs.user_data_dir("srmcalc", False)
        return cls(Path(os.path.expanduser(home), "progress.sqlite3"))  # noqa: PTH111 (may raise)

    def history(self) -> list[SavedAnswer]:
        if not os.path.exists(self.path):  # noqa: PTH110 (Path.exists raises where it may not look)
            return []
        with self._connected() as database:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it fails SQLite's check")
            if not self._version(database):
                return []
            database.row_factory = sqlite3.Row
            return [
                _entry(dict(row)) for row in database.execute("SELECT * FROM answers ORDER BY id")
            ]

    def record(self, entry: SavedAnswer, in_place_of: int | None = None) -> int | None:
        """Save an answer and return its id. It is committed by then, so no crash can lose it.

        An older file is migrated in the same transaction, and so whole or not at all.
        """
        row = {"id": in_place_of} | asdict(entry) | {"time": entry.time.isoformat()}
        row |= {name: " ".join(getattr(entry, name)) for name in _LISTS}
        with self._connected() as database:
            database.execute("BEGIN IMMEDIATE")
            for statement in chain(*_MIGRATIONS[self._version(database) :]):
                database.execute(statement)
            database.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
            names, marks = ", ".join(row), ", ".join("?" * len(row))
            saved = database.execute(
                f"REPLACE INTO answers ({names}) VALUES ({marks})", [*row.values()]
            )
            database.execute("COMMIT")
        return saved.lastrowid

    def _version(self, database: sqlite3.Connection) -> int:
        # One statement, so that another quiz cannot create the table between two looks.
        version, tables = database.execute(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        ).fetchone()
        if version > SCHEMA_VERSION:
            message = "was written by a newer srmcalc, and is left untouched. Upgrade srmcalc."
            raise InputError(message, str(self.path))
        if version < 0 or (tables and not version):
            raise sqlite3.DatabaseError("it is not a progress file")
        return version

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


def _entry(row: dict[str, Any]) -> SavedAnswer:
    """Read a saved answer from a row of any schema, so that a read-only file still serves."""
    try:
        fields: dict[str, Any] = {name: bool(row.get(name)) for name in _TRUTHS}
        fields |= {name: tuple(str.split(row.get(name, ""))) for name in _LISTS}
        fields |= {name: str(row.get(name, "")) for name in _TEXTS}
        time = datetime.fromisoformat(row["time"]).astimezone(UTC)
        return SavedAnswer(time=time, level=int(row["level"]), **fields)
    except (KeyError, TypeError, ValueError):  # SQLite lets any column hold anything.
        raise sqlite3.DatabaseError("it holds an answer that cannot be read") from None
