"""Plays the judge's side. What it prints, the solution reads."""

import os

import icpc

MOST_GUESSES = 10


def say(line: str) -> None:
    try:
        os.write(1, f"{line}\n".encode())
    except BrokenPipeError:
        pass  # The solution has ended. The next read finds that out.


secret = int(icpc.INPUT.read_text())
for _ in range(MOST_GUESSES):
    guess = icpc.read_int("a guess", 1, 1000)
    if guess == secret:
        say("correct")
        icpc.accept()
    say("higher" if secret > guess else "lower")
icpc.reject(f"{secret} was not found in {MOST_GUESSES} guesses")
