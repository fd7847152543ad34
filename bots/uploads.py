"""Reads an uploaded .py or .zip into a bot's files, refusing whatever is unsafe or too large."""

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

from django.template.defaultfilters import filesizeformat
from django.utils.translation import gettext as _

from bots import limits
from core.refusals import Refusal, TooLarge

LITTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv"}
NOTES = re.compile(r"(readme|licen[cs]e|copying|requirements)(\.(md|txt|rst))?", re.IGNORECASE)
ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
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


@dataclass(frozen=True)
class Source:
    """A bot's files by their relative paths, and which of them is run."""

    files: dict[str, bytes]
    entry: str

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


def read_upload(filename: str, data: bytes) -> Source:
    """None of the author's code is parsed here: syntax errors are for the checking match to report."""
    if len(data) > limits.UPLOAD_BYTES:
        raise TooLarge(
            _("A bot's file may be at most %(size)s.") % {"size": filesizeformat(limits.UPLOAD_BYTES)}
        )
    if data.startswith(ZIP_MAGIC) or filename.lower().endswith(".zip"):
        files = _unwrapped(_unzip(data))
    elif filename.lower().endswith(".py"):
        files = {"bot.py": data}
    else:
        raise Refusal(_("Upload a Python file (.py), or a .zip of your bot's folder."), code="bad_upload")
    entry = _entry(files)
    files = {path: _source_text(path, body) if path.endswith(".py") else body for path, body in files.items()}
    if not files[entry].strip():
        raise _refusal(_("%(path)s is empty."), entry)
    return Source(files, entry)


def _refusal(message: str, path: str) -> Refusal:
    shown = "".join(letter if letter.isprintable() else "?" for letter in path[:80])
    return Refusal(message % {"path": f"“{shown}”"}, code="bad_upload")


def _unzip(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = _wanted_members(archive)
            return {path: _read_member(archive, member) for path, member in members.items()}
    except DAMAGE:
        raise Refusal(
            _("This is not a zip file, or it is damaged. Zip the bot's folder again."), code="bad_upload"
        ) from None


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # A read with a size inflates no more than that, whatever the stream really holds.
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


def _wanted_members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    too_many = TooLarge(_("A bot may have at most %(count)d files.") % {"count": limits.FILES})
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
        size = filesizeformat(limits.UNPACKED_BYTES)
        raise TooLarge(_("A bot's files may come to at most %(size)s when unpacked.") % {"size": size})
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
    scripts = sorted(path for path in files if path.endswith(".py") and "/" not in path)
    for name in limits.ENTRY_NAMES:
        for script in reversed(scripts):  # so bot.py comes before Bot.py
            if script.lower() == name:
                return script
    if len(scripts) == 1:
        return scripts[0]
    if scripts:
        raise _refusal(_("It is not clear which of %(path)s to run. Name it bot.py."), ", ".join(scripts))
    if deeper := [path for path in sorted(files) if path.rpartition("/")[2] in limits.ENTRY_NAMES]:
        raise _refusal(
            _("%(path)s is not at the top of the zip. Zip just the folder that holds it."), deeper[0]
        )
    raise Refusal(_("The zip has no Python file at its top. Put bot.py there."), code="bad_upload")


def _source_text(path: str, body: bytes) -> bytes:
    """The same program, without the byte-order mark and line ends that Windows editors add."""
    if body.startswith((b"\xff\xfe", b"\xfe\xff")):
        body = body.decode("utf-16", errors="replace").encode()
    if b"\0" in body:
        raise _refusal(_("%(path)s is not a text file. Save it as UTF-8."), path)
    return body.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
