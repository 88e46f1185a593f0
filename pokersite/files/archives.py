"""A quick pass over a workbook's XML, before openpyxl builds an object for each of its tags."""

import re
import zipfile
from collections.abc import Iterator

from pokersite.files.limits import MAX_UNPACKED_BYTES, megabytes, too_large

_CHUNK = 2**20
_OVERLAP = 1000
_MOST_TAGS_OUTSIDE_ROWS = 1_500_000
_ROW = re.compile(rb"<(?:\w++:)?row[ >]")
_UNSAVED_VALUE = re.compile(rb'<c (?![^>]{0,99}t="str")[^>]{0,99}><f\b[^<]*+</f>(?!<v>[^<])')


def check_size(archive: zipfile.ZipFile) -> None:
    """Refuse a workbook that is too large to read. Only rows are parsed a few at a time."""
    # zipfile never unpacks more than a member's stated size, so the statement can be trusted.
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise too_large(f"The workbook unpacks to more than {megabytes(MAX_UNPACKED_BYTES)}.")
    tags = sum(chunk.count(b"<") for chunk in _chunks(archive) if not _ROW.search(chunk))
    if tags > _MOST_TAGS_OUTSIDE_ROWS:
        raise too_large("The workbook has too many texts or styles. Save the sheet as CSV.")


def has_unsaved_values(archive: zipfile.ZipFile) -> bool:
    """Whether a program wrote formulas that no spreadsheet has calculated since."""
    return any(b"</f>" in chunk and _UNSAVED_VALUE.search(chunk) for chunk in _chunks(archive))


def _chunks(archive: zipfile.ZipFile) -> Iterator[bytes]:
    for entry in archive.infolist():
        with archive.open(entry) as member:
            chunk = b""
            while more := member.read(_CHUNK):
                chunk = chunk[-_OVERLAP:] + more
                yield chunk
