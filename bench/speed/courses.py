"""Classes of small programs from a cold cache, beside the script that a teacher would write."""

import shutil
from pathlib import Path

from harness import CORES, LOGGED, Bench, Timed, median, total, variant

ROUNDS = 3
# As in the sandbox. Or a program that reads an unset variable would run long in some rounds only.
FIXED_ADDRESSES = ("setarch", "--addr-no-randomize")
C_SCRIPT = """
gcc -O2 -o "$1.out" "$1" -lm 2> /dev/null && echo built || exit 0
for input in "$TESTS"/*.in; do
    echo ran
    "$1.out" < "$input" | diff -qw - "${input%.in}.out" > /dev/null
done
rm "$1.out"
"""
PYTHON_SCRIPT = """
for call in "$TESTS"/*.call; do
    echo ran
    cat "$1" "$call" | python3 -S - 2> /dev/null | diff -qw - "${call%.call}.out" > /dev/null
done
exit 0
"""
JAVA_SCRIPT = """
javac -d "$1.out" "$1" && echo built
for input in "$TESTS"/*.in; do
    echo ran
    java -cp "$1.out" Main < "$input" | diff -qw - "${input%.in}.ans" > /dev/null
done
rm -r "$1.out"
"""
JAVA = """import java.util.Scanner;
class Main {
    static int variant = NUMBER;
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextLong() + in.nextLong());
    }
}
"""


def grade_cold(bench: Bench, problem: str, *flags: str) -> Timed:
    for folder in ("cache", "grades"):
        shutil.rmtree(bench.folder / folder, ignore_errors=True)
    return bench.judge("grade", f"{problem}-class", "--problem", f"./{problem}", "-j", str(CORES), *flags)


def compare(bench: Bench, script: str, problems: list[str], target: float, *flags: str) -> Timed:
    """Each problem has its tests in a folder of its name, and its programs in `NAME-class`. Returns the script's time."""
    bench.write("one.sh", script)

    def by_script(problem: str) -> Timed:
        bench.environment["TESTS"] = problem
        timed = bench.time(*FIXED_ADDRESSES, "sh", "-c", f"ls {problem}-class/* | xargs -P {CORES} -n 1 sh one.sh")
        return Timed(timed.seconds, timed.result.count("built"), timed.result.count("ran"))

    def by_judge(problem: str) -> Timed:
        return grade_cold(bench, problem, *flags)

    rounds = [[total([side(problem) for problem in problems]) for side in (by_script, by_judge)] for _ in range(ROUNDS)]
    theirs, ours = (median(side) for side in zip(*rounds, strict=True))
    bench.show("a script, with no sandbox", theirs)
    bench.show("judge grade, with all its reports", ours)
    bench.target("times as fast", theirs.seconds / ours.seconds, least=target)
    logged = total([grade_cold(bench, problem, *flags, LOGGED) for problem in problems])
    bench.ceiling(theirs.seconds / ours.seconds, logged)
    return theirs


def drop_endless(bench: Bench, problem: str) -> int:
    """Removes each program that runs long on either side, or the limits would set the ratio. Returns how many stay."""
    book = bench.judge("grade", f"{problem}-class", "--problem", f"./{problem}", "--no-stability-check").result
    bench.write("one.sh", "ulimit -t 1" + C_SCRIPT)
    bench.environment["TESTS"] = problem
    for student in book["students"]:
        program, [result] = f"{problem}-class/{student['name']}.c", student["results"]
        breaks_limit = any(test["verdict"] in ("TLE", "MLE", "OLE") for test in result["tests"])
        if breaks_limit or bench.time(*FIXED_ADDRESSES, "sh", "one.sh", program).seconds > 1:
            (bench.folder / program).unlink()
    return len(list((bench.folder / f"{problem}-class").iterdir()))


def measure_c(bench: Bench, courses: Path) -> None:
    course, exercises = courses / "C-Pack-IPAs", {"lab02": "lab02/ex01", "lab03": "lab03/ex01"}
    count = count_left = 0
    for name, exercise in exercises.items():
        for test in (course / "tests" / exercise).glob("*.in"):
            for file in (test, test.with_suffix(".out")):
                bench.write(f"{name}/{file.name}", file.read_text())
        for program in sorted((course / "all_submissions/year-1" / exercise).glob("*/*/*.c")):
            bench.write(f"{name}-class/s{count}.c", variant(program.read_text(errors="replace"), count))
            count += 1
        count_left += drop_endless(bench, name)
    bench.heading(f"{count_left} real C programs, 3 tests, cold, without the stability check")
    compare(bench, C_SCRIPT, list(exercises), 1.2, "--no-stability-check")
    checked = median(total([grade_cold(bench, problem) for problem in exercises]) for _ in range(ROUNDS))
    bench.show("judge grade, with the stability check too", checked)


def measure_python(bench: Bench, courses: Path) -> None:
    question = courses / "refactory/data/question_1"
    bench.write("search/problem.toml", 'format = 1\nkind = "calls"\n')
    for number in range(1, 7):
        call = (question / f"ans/input_{number:03}.txt").read_text().strip()
        bench.write(f"search/{number}.in", call)
        bench.write(f"search/{number}.call", f"print({call})\n")
        bench.write(f"search/{number}.out", (question / f"ans/output_{number:03}.txt").read_text())
    programs = sorted((question / "code/correct").glob("*.py"))[:150]
    for number, program in enumerate(programs):
        bench.write(f"search-class/s{number}.py", f"{program.read_text()}\nvariant = {number}\n")
    bench.heading(f"{len(programs)} real Python programs, 6 tests, cold")
    script = compare(bench, PYTHON_SCRIPT, ["search"], 2.5)
    starts = f"seq {script.runs} | xargs -P {CORES} -n 1 python3 -S -c 'import posix; posix._exit(0)'"
    bare = median(bench.time("sh", "-c", starts) for _ in range(ROUNDS))
    bench.note("if each test only started an interpreter", script.seconds / bare.seconds)


def measure_java(bench: Bench) -> None:
    for number in range(24):
        bench.write(f"sum-class/s{number}.java", JAVA.replace("NUMBER", str(number)))
    bench.heading("24 small Java programs, 6 tests, cold")
    compare(bench, JAVA_SCRIPT, [bench.sums("sum", 6)], 2)
