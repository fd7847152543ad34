"""Opens the zip archive that an XLSX or ODS workbook is, within the limits."""

import io
import zipfile

from django.utils.translation import gettext as _

from tournaments.roster import limits
from tournaments.roster.rows import Unreadable


def parts_of(data: bytes) -> dict[str, bytes]:
    """Each part's content, by its name."""
    contents = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile never yields more than a part's declared size, so the declared sizes can be trusted.
        if len(parts) > limits.WORKBOOK_PARTS or sum(p.file_size for p in parts) > limits.UNPACKED_BYTES:
            raise Unreadable(
                _("A workbook may unpack to at most %(size)d MB in %(parts)d parts. Save the list as CSV.")
                % {"size": limits.UNPACKED_BYTES // 10**6, "parts": limits.WORKBOOK_PARTS}
            )
        for part in parts:
            if (
                part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                or part.filename in contents
            ):
                raise zipfile.BadZipFile
            with archive.open(part) as stream:
                content = stream.read(part.file_size)
            # Entities can expand without bound, and no spreadsheet program writes them.
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise zipfile.BadZipFile
            contents[part.filename] = content
    return contents
