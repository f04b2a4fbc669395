"""Checks the syntax of many programs in one interpreter, and runs none. batch.rs has the layout."""

import os
import sys
import warnings


def items(number: int, kind: str) -> list[str]:
    with open(f".batch/{number}.{kind}", encoding="utf-8", newline="") as file:
        return file.read().split("\0")[:-1]


def check(number: int) -> None:
    files = items(number, "files")
    folder = f".built/{number}"
    for name, place in zip(files[::2], files[1::2]):
        os.makedirs(os.path.dirname(f"{folder}/{name}"), exist_ok=True)
        with open(place, "rb") as given, open(f"{folder}/{name}", "wb") as copy:
            copy.write(given.read())
    main = items(number, "args")[-1]
    try:
        with open(f"{folder}/{main}", encoding="utf-8") as file:
            compile(file.read(), main, "exec")
    except Exception:
        return
    open(f"{folder}.said", "w").close()


# A program that gets a warning is left for a build of its own, which words it.
warnings.simplefilter("error")
for number in range(int(sys.argv[1])):
    check(number)
