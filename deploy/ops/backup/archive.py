"""The archive's format: a zip holding manifest.json and, for each table, one JSON list a line."""

import contextlib
import hashlib
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import IO, Any

FORMAT = "pushtable-backup/1"
MANIFEST = "manifest.json"
MAX_MANIFEST_BYTES = 1 << 20
MAX_ROW_BYTES = 32 << 20  # twice what any request may hold
MAX_ID = 2**63 - 2

# What zipfile and json raise on damaged input, the first mostly undocumented.
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    KeyError,
    OSError,
    OverflowError,
    RuntimeError,
    TypeError,
    ValueError,
)


class BackupError(Exception):
    """A backup or a restore was refused, and nothing was changed."""


class Damaged(BackupError):
    """The file is not a whole backup."""

    def __init__(self, cause: object) -> None:
        super().__init__(f"The archive is damaged, or is not a Pushtable backup ({cause}).")


@dataclass(frozen=True)
class TableEntry:
    """What the manifest says of one table."""

    columns: list[str]
    rows: int
    sha256: str
    last_id: int


class ArchiveWriter:
    """Writes an archive, a table at a time."""

    def __init__(self, file: IO[bytes]) -> None:
        self.zip = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED)
        self.tables: dict[str, TableEntry] = {}

    def add_table(self, name: str, columns: list[str], rows: Iterable[list[Any]], last_id: int) -> None:
        """Writes a table's rows, and notes their checksum."""
        digest = hashlib.sha256()
        count = 0
        with self.zip.open(_member(name), "w", force_zip64=True) as member:
            for row in rows:
                line = json.dumps(row, separators=(",", ":")).encode() + b"\n"
                member.write(line)
                digest.update(line)
                count += 1
        self.tables[name] = TableEntry(columns, count, digest.hexdigest(), last_id)

    def finish(self, migrations: Iterable[tuple[str, str]]) -> None:
        """Writes the manifest, which names the migrations that made these tables."""
        tables = {name: asdict(entry) for name, entry in self.tables.items()}
        manifest = {"format": FORMAT, "migrations": sorted(migrations), "tables": tables}
        self.zip.writestr(MANIFEST, json.dumps(manifest, indent=1))


class ArchiveReader:
    """Reads an archive whose format this release knows."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.zip = archive
        with archive.open(MANIFEST) as member:
            manifest = json.loads(member.read(MAX_MANIFEST_BYTES))
        if manifest["format"] != FORMAT:
            raise BackupError(f"The archive's format is not {FORMAT}. Was it made by a newer release?")
        self.migrations = {(str(app), str(name)) for app, name in manifest["migrations"]}
        self.tables = {name: _entry(**entry) for name, entry in dict(manifest["tables"]).items()}

    def verify(self) -> None:
        """Raises Damaged unless every table matches its checksum."""
        for name, entry in self.tables.items():
            digest = hashlib.sha256()
            count = 0
            for line in self._lines(name):
                digest.update(line)
                count += 1
            if (count, digest.hexdigest()) != (entry.rows, entry.sha256):
                raise Damaged(f"{name} does not match its checksum")

    def rows(self, name: str) -> Iterator[Any]:
        """A table's rows, each a list in the order of its columns."""
        return map(json.loads, self._lines(name))

    def _lines(self, name: str) -> Iterator[bytes]:
        with self.zip.open(_member(name)) as member:
            while line := member.readline(MAX_ROW_BYTES):
                if not line.endswith(b"\n"):
                    raise Damaged(f"a row of {name} is cut short or over {MAX_ROW_BYTES >> 20} MiB")
                yield line


@contextlib.contextmanager
def open_verified(path: Path) -> Iterator[ArchiveReader]:
    """Opens an archive, having read every byte of it against its checksums."""
    if not path.is_file():
        raise BackupError(f"There is no file at {path}.")
    with contextlib.ExitStack() as stack:
        try:
            reader = ArchiveReader(stack.enter_context(zipfile.ZipFile(path)))
            reader.verify()
        except PermissionError:
            raise BackupError(f"You may not read {path}.") from None
        except DAMAGE as error:
            raise Damaged(error) from None
        yield reader


def is_archive(path: Path) -> bool:
    """Whether the file has a backup's manifest."""
    with contextlib.suppress(BackupError, *DAMAGE), zipfile.ZipFile(path) as archive:
        ArchiveReader(archive)
        return True
    return False


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def _entry(columns: list[str], rows: int, sha256: str, last_id: int, **later_keys: object) -> TableEntry:
    if type(last_id) is not int or not 0 <= last_id <= MAX_ID:
        raise Damaged("a table's last id is out of range")
    return TableEntry([str(column) for column in columns], rows, sha256, last_id)
