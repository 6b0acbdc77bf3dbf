"""Words as a shell must be given them."""

import re
import shlex
import sys

IS_POWERSHELL = sys.platform == "win32"
_PLAIN = re.compile(r"--?[a-z][a-z-]*|[A-Za-z][\w./=-]*|0|[1-9]\d*", re.ASCII)
_PLAIN_IN_QUOTES = re.compile('[^\x00-\x1f"$`\\\\!%\u201c-\u201e]+')


def shell_name() -> str:
    return "Windows PowerShell" if IS_POWERSHELL else "a terminal"


def shell_quoted(word: str) -> str:
    """Alike for sh, PowerShell and the Command Prompt where it can be, and else for this system."""
    if _PLAIN.fullmatch(word):
        return word
    if _PLAIN_IN_QUOTES.fullmatch(word):
        return f'"{word}"'
    return _for_powershell(word) if IS_POWERSHELL else shlex.quote(word)


def _for_powershell(word: str) -> str:
    if not word or '"' in word or word.endswith("\\"):
        # The PowerShell that comes with Windows leaves it to us to quote these for the program.
        doubled = re.sub(r'\\+(?="|\Z)', r"\g<0>\g<0>", word).replace('"', '""')
        word = f'"{doubled}"'
    return "'{}'".format(re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word))
