"""Commands as the user's shell needs them typed."""

import os
import re
import shlex
from collections.abc import Iterable


def command_line(words: Iterable[object], is_on_windows: bool = os.name == "nt") -> str:
    """Quote a command. Windows' shells take double quotes, which no file's name there can hold."""
    texts = list(map(str, words))
    if not is_on_windows:
        return shlex.join(texts)
    return " ".join(one if re.fullmatch(r"[-\w./\\:=]+", one) else f'"{one}"' for one in texts)
