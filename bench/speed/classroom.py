"""A class in C++ from a cold cache, beside the script that a teacher would write."""

import shutil

from harness import BULLS, BULLS_SOLUTION, BULLS_TESTS, CORES, LOGGED, Bench, Timed, variant

STUDENTS = 100
ONE_STUDENT = """
g++ -std=gnu++20 -O2 -o "$1.out" "$1" && echo built
for input in "$TESTS"/*/*.in; do
    "$1.out" < "$input" | diff -qw - "${input%.in}.ans" > /dev/null && echo passed
done
rm "$1.out"
"""


def grade_cold(bench: Bench, *flags: str) -> Timed:
    for folder in ("cache", "grades"):
        shutil.rmtree(bench.folder / folder, ignore_errors=True)
    return bench.judge("grade", "class", "--problem", BULLS, "-j", str(CORES), "--no-stability-check", *flags)


def measure(bench: Bench) -> None:
    bench.heading(f"A class of {STUDENTS} C++ programs with bits/stdc++.h on Bulls, cold, on {CORES} cores")
    for student in range(STUDENTS):
        bench.write(f"class/s{student}.cpp", variant(BULLS_SOLUTION.read_text(), student))
    bench.write("one.sh", ONE_STUDENT)
    bench.environment["TESTS"] = str(BULLS_TESTS)
    script = bench.time("sh", "-c", f"ls class/*.cpp | xargs -P {CORES} -n 1 sh one.sh")
    script.builds, script.runs = (script.result.count(word) for word in ("built", "passed"))
    bench.show("build and diff, with no sandbox", script)
    ours = grade_cold(bench)
    if {student["total"] for student in ours.result["students"]} != {100}:
        raise SystemExit("not every student got 100")
    bench.show("judge grade, with all its reports", ours)
    bench.target("times as fast", script.seconds / ours.seconds, least=2.5)
    bench.ceiling(script.seconds / ours.seconds, grade_cold(bench, LOGGED))
