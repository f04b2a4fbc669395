"""A problem setter's round, `generate` and then `verify`, beside task-maker-rust on the same problem in its format."""

import json
import shutil

from harness import CORES, LOGGED, Bench, Timed, median, total, variant

PEER = "task-maker-rust"
TESTS, SOLUTIONS, ROUNDS = 200, 5, 3
GENERATOR = """#include <cstdio>
#include <cstdlib>
int main(int, char **argv) { long n = std::atol(argv[1]); std::printf("%ld %ld\\n", n, n * n); }
"""
VALIDATOR = """#include <cstdio>
int main(int argc, char **argv) {
    long a, b;
    char end;
    return std::fscanf(INPUT, "%ld %ld%c", &a, &b, &end) == 3 && end == '\\n' ? VALID : 43;
}
"""
SOLUTION = """#include <bits/stdc++.h>
int main() {
    long long a, b;
    std::cin >> a >> b;
    std::cout << a + b << '\\n';
}
"""
TASK = 'name: sum\ntitle: Sum\ntime_limit: 1\nmemory_limit: 256\ninfile: ""\noutfile: ""\n'


def problem_toml(count: int) -> str:
    tests = "".join(f'  {{ name = "t{number}", run = "generator {number}" }},\n' for number in range(count))
    return f'format = 1\n[[groups]]\nname = "all"\ntests = [\n{tests}]\n'


def write_problems(bench: Bench) -> None:
    bench.write("judge.toml", "format = 1\n")
    bench.write("problems/sum/problem.toml", problem_toml(TESTS))
    bench.write("problems/sum/generators/generator.cpp", GENERATOR)
    bench.write("problems/sum/validator.cpp", VALIDATOR.replace("INPUT", "stdin").replace("VALID", "0"))
    bench.write("task/task.yaml", TASK)
    bench.write("task/gen/GEN", "#ST: 100\n" + "".join(f"{number}\n" for number in range(TESTS)))
    bench.write("task/gen/generator.cpp", GENERATOR)
    bench.write("task/gen/validator.cpp", VALIDATOR.replace("INPUT", 'std::fopen(argv[1], "r")').replace("VALID", "0"))
    for number in range(SOLUTIONS):
        bench.write(f"problems/sum/solutions/{f's{number}' if number else 'reference'}.cpp", variant(SOLUTION, number))
        bench.write(f"task/sol/{f's{number}' if number else 'solution'}.cpp", variant(SOLUTION, number))


def theirs(bench: Bench, *flags: str) -> Timed:
    options = ("--ui", "json", "--num-cores", str(CORES), "--no-statement", "--store-dir", str(bench.folder / "store"))
    timed = bench.time(PEER, "--task-dir", bench.folder / "task", *options, *flags)
    events = [json.loads(line) for line in timed.result.splitlines()]
    scores = [event["IOITaskScore"]["score"] for event in events if "IOITaskScore" in event]
    if scores != [100] * SOLUTIONS:
        raise SystemExit(f"{PEER} gave the scores {scores}")
    for kind, about in (item for event in events if isinstance(event, dict) for item in event.items()):
        status = about.get("status") if isinstance(about, dict) else None
        if isinstance(status, dict) and "Done" in status:
            result = status["Done"]["result"]
            fresh = sum(not one["was_cached"] for one in (result if isinstance(result, list) else [result]))
            timed.builds += fresh * (kind == "Compilation")
            timed.runs += fresh * (kind != "Compilation")
    return timed


def ours(bench: Bench, *flags: str) -> Timed:
    return total([bench.judge(command, "sum", "-j", str(CORES), *flags) for command in ("generate", "verify")])


def measure(bench: Bench) -> None:
    if not shutil.which(PEER):
        bench.heading(f"Not measured, since {PEER} is not on PATH: a setter's round")
        return
    write_problems(bench)

    def compare(case: str, rounds: list[tuple[Timed, Timed]], target: float) -> float:
        peer, judge = (median(side) for side in zip(*rounds, strict=True))
        bench.heading(f"{TESTS} generated tests and {SOLUTIONS} C++ solutions: {case}")
        bench.show(PEER, peer)
        bench.show("judge generate, then verify", judge)
        bench.target("times as fast", peer.seconds / judge.seconds, least=target)
        return peer.seconds / judge.seconds

    def remove(*folders: str) -> None:
        for folder in folders:
            shutil.rmtree(bench.folder / folder, ignore_errors=True)

    def cold() -> tuple[Timed, Timed]:
        remove("store", "task/input", "task/output", "task/bin", "cache", "testdata")
        return theirs(bench), ours(bench)

    ratio = compare("cold", [cold() for _ in range(ROUNDS)], 2)
    remove("cache", "testdata")
    bench.ceiling(ratio, ours(bench, LOGGED))
    again = "--no-cache=generation,evaluation,checking"
    redone = [(theirs(bench, again), ours(bench, "--rerun")) for _ in range(ROUNDS)]
    bench.ceiling(compare("builds kept, every run redone", redone, 10), ours(bench, "--rerun", LOGGED))
    unchanged = [(theirs(bench), ours(bench)) for _ in range(ROUNDS)]
    compare("nothing changed", unchanged, 5)
    # What is left with one test is the cost of starting: the sandbox is tried, and the compiler asked for its version.
    bench.write("problems/sum/problem.toml", problem_toml(1))
    ours(bench)
    start = median(ours(bench) for _ in range(ROUNDS))
    bench.note("if the judge had only one of the tests", median(peer for peer, _ in unchanged).seconds / start.seconds)
