"""Reads an uploaded .py, .wasm or .zip into a bot's files, refusing whatever is unsafe or too large.

It needs no Django, so that `match --sandbox` makes the same checks as the site.
"""

import hashlib
import io
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from bots import limits
from core.system.files import fits_every_system
from engine.words import gettext as _

PYTHON, WASM = "python", "wasm"
LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv"}
NOTES = re.compile(r"(readme|licen[cs]e|copying|requirements)(\.(md|txt|rst))?", re.IGNORECASE)
ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
WASM_MAGIC, WASM_VERSION = b"\0asm", b"\1\0\0\0"
UTF8_NAME_FLAG = 0x800
ENCRYPTED_FLAG = 0x1
# Even of a file that is left out. Normalising a name can take the square of its length.
LONGEST_NAME = 500
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)


class BadUpload(Exception):
    """The file is no bot that can be taken. The message says why."""


class OversizeUpload(BadUpload):
    """The file passes a limit of size."""


@dataclass(frozen=True)
class Source:
    """A bot's files by their relative paths, and which of them is run."""

    files: dict[str, bytes]
    entry: str

    @property
    def kind(self) -> str:
        """PYTHON or WASM."""
        return kind_of(self.entry)

    def pack(self) -> bytes:
        """A zip that depends on the files alone, not on when or where they were zipped."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for path in sorted(self.files):
                archive.writestr(zipfile.ZipInfo(path), self.files[path], zipfile.ZIP_DEFLATED)
        return packed.getvalue()

    @classmethod
    def unpack(cls, packed: bytes, entry: str) -> "Source":
        """The inverse of `pack`."""
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            return cls({_checked_path(path): archive.read(path) for path in archive.namelist()}, entry)

    @property
    def digest(self) -> str:
        """The same for any two uploads of the same files."""
        listing = [(path, hashlib.sha256(self.files[path]).hexdigest()) for path in sorted(self.files)]
        return hashlib.sha256(ascii(listing).encode()).hexdigest()

    def write_to(self, folder: Path) -> None:
        """Lay the files out under `folder`."""
        for path, content in self.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)


def kind_of(entry: str) -> str:
    """PYTHON or WASM, for the bot that is run from this file."""
    return WASM if entry.lower().endswith(".wasm") else PYTHON


def read_upload(filename: str, data: bytes) -> Source:
    """None of the author's code is parsed here: syntax errors are for the checking match to report."""
    if len(data) > limits.UPLOAD_BYTES:
        raise OversizeUpload(
            _("A bot's file may be at most %(size)d MB.") % {"size": limits.UPLOAD_BYTES >> 20}
        )
    if data.startswith(ZIP_MAGIC) or filename.lower().endswith(".zip"):
        files = _unwrapped(_unzip(data))
    elif data.startswith(WASM_MAGIC) or kind_of(filename) == WASM:
        files = {"bot.wasm": data}
    elif filename.lower().endswith(".py"):
        files = {"bot.py": data}
    else:
        raise BadUpload(
            _("Upload a Python file (.py), a WebAssembly module (.wasm), or a .zip of your bot's folder.")
        )
    entry = _entry(files)
    if kind_of(entry) == WASM:
        _check_module(files, entry)
        return Source(files, entry)
    _check_no_own_engine(files, entry)
    files = {path: _source_text(path, body) if path.endswith(".py") else body for path, body in files.items()}
    if not files[entry].strip():
        raise _refusal(_("%(path)s is empty."), entry)
    return Source(files, entry)


def _check_module(files: dict[str, bytes], entry: str) -> None:
    if not files[entry].startswith(WASM_MAGIC):
        raise _refusal(_("%(path)s is not a WebAssembly module. Build it for wasm32-wasip1."), entry)
    if not files[entry].startswith(WASM_MAGIC + WASM_VERSION):
        message = _("%(path)s is a component, or is damaged. Build it as a module, for wasm32-wasip1.")
        raise _refusal(message, entry)
    seen = set()
    for path in sorted(files):
        if not fits_every_system(path) or path.casefold() in seen:
            raise _refusal(_("Not every system can hold a file called %(path)s. Rename it."), path)
        seen.add(path.casefold())


def _check_no_own_engine(files: dict[str, bytes], entry: str) -> None:
    """On the site `import engine` always gives Push's. A copy of that does no harm, and is never read."""
    if "engine/botkit.py" in files:
        return
    for path in sorted(files):
        if path != entry and re.fullmatch(r"engine(/.*)?\.py", path):
            message = _(
                "%(path)s cannot be imported, because engine is the name of Push's engine. Rename yours."
            )
            raise _refusal(message, path)


def _refusal(message: str, path: str) -> BadUpload:
    shown = "".join(letter if letter.isprintable() else "?" for letter in path[:80])
    return BadUpload(message % {"path": f"“{shown}”"})


def _unzip(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = _wanted_members(archive)
            return {path: _read_member(archive, member) for path, member in members.items()}
    except DAMAGE:
        raise BadUpload(_("This is not a zip file, or it is damaged. Zip the bot's folder again.")) from None


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # A read with a size inflates no more than that, whatever the stream really holds.
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _wanted_members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    too_many = OversizeUpload(_("A bot may have at most %(count)d files.") % {"count": limits.FILES})
    if len(archive.infolist()) > limits.ZIP_ENTRIES:
        raise too_many
    members: dict[str, zipfile.ZipInfo] = {}
    for member in archive.infolist():
        name = _member_name(member)
        parts = _inside_parts(name)
        if name.endswith("/") or not parts or any(part in LITTER or part[0] == "." for part in parts):
            continue
        path = _checked_path(name)
        if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG):
            raise _refusal(_("%(path)s is a link or a special file. Zip the file itself."), path)
        if member.flag_bits & ENCRYPTED_FLAG:
            raise _refusal(_("%(path)s is protected by a password. Zip it without one."), path)
        # zipfile cannot bound what one block of bzip2 or LZMA inflates to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise _refusal(_("%(path)s is packed by an unusual method. Zip it with Deflate."), path)
        if path in members:
            raise _refusal(_("%(path)s is in the zip twice."), path)
        members[path] = member
    if len(members) > limits.FILES:
        raise too_many
    if sum(member.file_size for member in members.values()) > limits.UNPACKED_BYTES:
        message = _("A bot's files may come to at most %(size)d MB when unpacked.")
        raise OversizeUpload(message % {"size": limits.UNPACKED_BYTES >> 20})
    for path in members:
        if any(other.startswith(f"{path}/") for other in members):
            raise _refusal(_("%(path)s is both a file and a folder."), path)
    return members


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.orig_filename
    if len(name) > LONGEST_NAME:
        raise _refusal(_("The path %(path)s is too long."), name)
    if not member.flag_bits & UTF8_NAME_FLAG:
        # macOS writes UTF-8 names without saying so, and zipfile then reads them as code page 437.
        raw = name.encode("cp437")
        if raw.decode(errors="ignore").encode() == raw:
            name = raw.decode()
    # Windows PowerShell writes backslashes; macOS writes accents apart from their letters.
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _inside_parts(name: str) -> list[str]:
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if ".." in parts or (parts and re.match(r"/|[A-Za-z]:", name)):
        raise _refusal(_("The path %(path)s leaves the bot's folder."), name)
    return parts


def _checked_path(name: str) -> str:
    path = "/".join(_inside_parts(name))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in path):
        raise _refusal(_("The name %(path)s has a character that a file name may not have."), path)
    if len(path.encode()) > limits.PATH_BYTES:
        raise _refusal(_("The path %(path)s is too long."), path)
    return path


def _unwrapped(files: dict[str, bytes]) -> dict[str, bytes]:
    """Step into the folder that holds all the code, however many folders wrap it and whatever notes lie by it."""
    while True:
        kept = {path: body for path, body in files.items() if not NOTES.fullmatch(path)}
        tops = {path.partition("/")[0] for path in kept}
        if len(tops) != 1 or tops <= kept.keys():
            return files
        files = {path.partition("/")[2]: body for path, body in kept.items()}


def _entry(files: dict[str, bytes]) -> str:
    at_top = sorted(path for path in files if "/" not in path)
    for name in limits.ENTRY_NAMES:
        for path in reversed(at_top):  # so bot.py comes before Bot.py
            if path.lower() == name and path.endswith((".py", ".wasm")):
                return path
    scripts = [path for path in at_top if path.endswith(".py")] or [
        path for path in at_top if path.endswith(".wasm")
    ]
    if len(scripts) == 1:
        return scripts[0]
    if scripts:
        raise _refusal(
            _("It is not clear which of %(path)s to run. Name it bot.py or bot.wasm."), ", ".join(scripts)
        )
    if deeper := [path for path in sorted(files) if path.rpartition("/")[2] in limits.ENTRY_NAMES]:
        raise _refusal(
            _("%(path)s is not at the top of the zip. Zip just the folder that holds it."), deeper[0]
        )
    raise BadUpload(_("The zip has no Python file or module at its top. Put bot.py or bot.wasm there."))


def _source_text(path: str, body: bytes) -> bytes:
    """The same program, without the byte-order mark and line ends that Windows editors add."""
    if body.startswith((b"\xff\xfe", b"\xfe\xff")):
        body = body.decode("utf-16", errors="replace").encode()
    if b"\0" in body:
        raise _refusal(_("%(path)s is not a text file. Save it as UTF-8."), path)
    return body.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
