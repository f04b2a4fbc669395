"""The ICPC protocol, by which a checker or interactor is called and replies.

It is run as `PROGRAM INPUT ANSWER FEEDBACK_FOLDER`, and reads the solution's output on stdin.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

INPUT, ANSWER, FEEDBACK = map(Path, sys.argv[1:4])

# Line by line, so that an interactor never waits for more than it needs.
_tokens: Iterator[bytes] = (token for line in sys.stdin.buffer for token in line.split())


def accept() -> NoReturn:
    expect_end()
    sys.exit(42)


def reject(why: str) -> NoReturn:
    """Only the setter and the teacher read `why`."""
    (FEEDBACK / "judgemessage.txt").write_text(why + "\n")
    sys.exit(43)


def next_pass(text: str) -> NoReturn:
    """Runs the solution again on `text`. Files in FEEDBACK are kept, and it can't see them."""
    expect_end()
    (FEEDBACK / "nextpass.in").write_text(text)
    sys.exit(42)


def read_token(name: str, pattern: str) -> str:
    token = next(_tokens, None)
    if token is None:
        reject(f"expected {name}, found the end of the output")
    if not re.fullmatch(pattern.encode(), token):
        reject(f"expected {name}, found {token[:40]!r}")
    return token.decode()


def read_int(name: str, low: int, high: int) -> int:
    value = int(read_token(name, "0|-?[1-9][0-9]{0,18}"))
    if not low <= value <= high:
        reject(f"{name} is {value}, outside {low}..{high}")
    return value


def expect_end() -> None:
    if next(_tokens, None) is not None:
        reject("there is extra output")
