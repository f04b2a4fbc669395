"""An ICPC package, beside BAPCtools and problemtools."""

import shutil
from pathlib import Path

from harness import CORES, Bench, Timed, median

TESTS, SOLUTIONS = 200, 5
FORMATS = {"legacy": "", "modern": "problem_format_version: 2025-09\nlimits:\n  time_limit: 1\n"}
COMMON = "name: Sum\nuuid: 6f1b0c52-8a53-4c1e-9d57-3f2a7c9e4b10\n"

# The peers count neither builds nor runs, so each solution notes down when it was built, each time that it runs.
SOLUTION = """#include <bits/stdc++.h>
int main() {
    if (std::FILE *log = std::fopen("LOG", "a")) std::fputs("NUMBER-" __TIME__ "\\n", log);
    long long a, b;
    std::cin >> a >> b;
    std::cout << a + b << '\\n';
}
"""
VALIDATOR = """#include <cstdio>
int main() { long long a, b; return std::scanf("%lld %lld", &a, &b) == 2 ? 42 : 43; }
"""


def write_package(bench: Bench, name: str, log: Path) -> None:
    bench.write(f"{name}/problem.yaml", COMMON + FORMATS[name])
    statement = "problem_statement" if name == "legacy" else "statement"
    bench.write(f"{name}/{statement}/problem.en.tex", "\\problemname{Sum}\nAdd two numbers.\n")
    bench.write(f"{name}/input_validators/numbers.cpp", VALIDATOR)
    bench.sums(f"{name}/data/sample", 1)
    bench.sums(f"{name}/data/secret", TESTS - 1)
    for number in range(SOLUTIONS):
        source = SOLUTION.replace("LOG", str(log)).replace("NUMBER", f"{name}-{number}")
        bench.write(f"{name}/submissions/accepted/sum{number}.cpp", source)


def build_alone(bench: Bench) -> Timed:
    """All at once, so that no core stands idle."""
    each = 'g++ -std=gnu++20 -O2 -pipe -static -o "tmp/${source##*/}.out" "$source" && echo built'
    timed = bench.time("sh", "-c", f"for source in modern/submissions/accepted/*; do {each} & done; wait")
    timed.builds = timed.result.count("built")
    return timed


def fastest(sides: dict[str, Timed]) -> float:
    return min(timed.seconds for timed in sides.values())


def measure(bench: Bench) -> None:
    log, built = bench.folder / "log", set[str]()
    for name in FORMATS:
        write_package(bench, name, log)
    jobs = ("-j", str(CORES))

    def peer(*command: str, inside: str = ".") -> Timed:
        log.write_text("")
        timed = bench.time(*command, inside=inside)
        runs = log.read_text().splitlines()
        timed.builds, timed.runs = len(set(runs) - built), len(runs)
        built.update(runs)
        return timed

    def peers(*flags: str) -> dict[str, Timed]:
        return {
            "bt run": peer("bt", "run", "--no-bar", "--no-generate", *flags, inside="modern"),
            "verifyproblem -p submissions": peer("verifyproblem", "legacy", "-p", "submissions", "-t", "1", *flags),
        }

    def ours(*flags: str) -> Timed:
        return bench.judge("verify", "./modern", *jobs, *flags)

    def ours_cold() -> Timed:
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        return ours()

    def compare(case: str, theirs: dict[str, Timed], judge: Timed, target: float | None) -> None:
        bench.heading(f"A package of {TESTS} tests and {SOLUTIONS} C++ solutions: {case}")
        for side, timed in [*theirs.items(), ("judge verify, which also validates the tests", judge)]:
            bench.show(side, timed)
        what, ratio = "times as fast as the faster peer", fastest(theirs) / judge.seconds
        if target:
            bench.target(what, ratio, least=target)
        else:
            bench.note(what, ratio)

    plain = peers()
    # This is where BAPCtools keeps its builds.
    shutil.rmtree(bench.folder / "tmp")
    (bench.folder / "tmp").mkdir()
    theirs, cold = peers(*jobs), median(ours_cold() for _ in range(3))
    compare("cold", theirs, cold, None)
    alone = median(build_alone(bench) for _ in range(3))
    bench.show("g++ alone: no sandbox, no validator, no run", alone)
    for side, timed in plain.items():
        bench.show(f"{side}, with no -j", timed)
    bench.note("times as fast as the faster peer with no -j", fastest(plain) / cold.seconds)
    # Neither peer keeps a run's result, so for them the last two cases are one.
    warm = peers(*jobs)
    compare("builds cached, every run redone", warm, median(ours("--rerun") for _ in range(5)), 10)
    compare("nothing changed", warm, median(ours() for _ in range(5)), 100)
