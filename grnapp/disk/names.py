"""The names that this system allows a file."""

import errno
import re
import sys

WINDOWS_RULES = sys.platform == "win32"
_LONGEST = 100
"""In bytes. With grnapp's own folders, this stays within Windows' 259 characters for a path."""
_NOT_ON_WINDOWS = re.compile(r'[\x00-\x1f<>:"/\\|?*]|[. ]\Z')
_DEVICE = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|\Z)", re.I)


def check_name(name: str) -> None:
    """Windows would refuse such a name, or write to a device or a hidden part of another file."""
    if WINDOWS_RULES and (found := _NOT_ON_WINDOWS.search(name)):
        raise OSError(errno.EINVAL, f"Windows does not allow {found[0]!r} in this name")
    if WINDOWS_RULES and (found := _DEVICE.match(name)):
        raise OSError(errno.EINVAL, f"Windows keeps the name {found[1]} for a device")


def allowed_name(text: str) -> str:
    """As much of the text as can name a file here. A long one keeps its ending."""
    name = re.sub(r"[\x00/]", "_", text) if text.strip(". ") else "file"
    if len(encoded := name.encode(errors="replace")) > _LONGEST:
        start, end = encoded[: _LONGEST // 2], encoded[1 - _LONGEST // 2 :]
        name = (start + b"_" + end).decode(errors="ignore")
    if WINDOWS_RULES:
        name = "_" * bool(_DEVICE.match(name)) + _NOT_ON_WINDOWS.sub("_", name)
    return name
