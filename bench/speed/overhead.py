"""What the judge adds to each test, and to each command."""

import shutil
import statistics
from pathlib import Path

from harness import ADDER, BULLS, BULLS_SOLUTION, BULLS_TESTS, Bench, Timed, median, variant

FEW, MANY = 200, 1200
ROUNDS = 7


def spawn(bench: Bench, inputs: list[Path], *command: str) -> Timed:
    """The time for each input."""
    return Timed(float(bench.time("./spawn", *inputs, "--", *command).result) / len(inputs), runs=len(inputs))


def one_more_test(bench: Bench, number: int, *flags: str) -> Timed:
    """With a program that was never run, so that each result is a new record."""
    source = bench.write(f"adder{number}.c", variant(ADDER, number))
    bench.judge("exec", source, *flags)
    few, many = (bench.judge("run", problem, source, "-j", "1", *flags) for problem in ("few", "many"))
    runs = many.runs - few.runs
    return Timed((many.seconds - few.seconds) / runs, many.builds + few.builds, runs)


def in_isolate(bench: Bench, inputs: list[Path]) -> Timed:
    box = Path(bench.time("isolate", "--box-id=999", "--init").result.strip()) / "box"
    try:
        shutil.copy(bench.folder / "adder", box)
        return spawn(bench, inputs, "isolate", "--box-id=999", "--silent", "--run", "--", "./adder")
    finally:
        bench.time("isolate", "--box-id=999", "--cleanup")


def measure(bench: Bench) -> None:
    bench.time("gcc", "-O2", "-o", "spawn", Path(__file__).with_name("spawn.c"))
    bench.time("gcc", "-O2", "-static", "-o", "adder", bench.write("adder.c", ADDER))
    bench.sums("few", FEW)
    inputs = sorted((bench.folder / bench.sums("many", MANY)).glob("*.in"))

    bench.heading("One more tiny test, one job")
    tiny = [
        (
            spawn(bench, inputs, "./adder"),
            one_more_test(bench, number),
            one_more_test(bench, ROUNDS + number, "--sandbox", "landlock"),
        )
        for number in range(ROUNDS)
    ]
    bare, ours, landlock = (median(side) for side in zip(*tiny, strict=True))
    bench.show("bare spawn", bare)
    bench.show("judge: box, run, compare, record", ours)
    bench.show("judge, in the landlock tier", landlock)
    box = "--unshare-all --die-with-parent --ro-bind /usr /usr --ro-bind adder /adder --proc /proc --dev /dev --tmpfs /tmp"
    bench.show("bubblewrap, the box alone", spawn(bench, inputs[:FEW], "bwrap", *box.split(), "/adder"))
    if shutil.which("isolate"):
        bench.show("isolate --run, the box alone", in_isolate(bench, inputs[:FEW]))
    bench.target("times a bare spawn", ours.seconds / bare.seconds, most=3)
    bench.target("times a bare spawn, in the landlock tier", landlock.seconds / bare.seconds, most=3)

    tests = sorted(BULLS_TESTS.rglob("*.in"))
    builds = {
        BULLS_SOLUTION: ["g++", "-std=gnu++20", "-O2", "-static"],
        BULLS / "solutions/reference.rs": ["rustc", "--edition=2021", "-O"],
    }
    for source, compiler in builds.items():
        bench.heading(f"`judge run` of {source.name} on Bulls: built, tests redone, one job")
        bench.time(*compiler, "-o", "solution", source)
        command = ("run", BULLS, source, "-j", "1", "--rerun")
        bench.judge(*command)
        rounds = [(spawn(bench, tests, "./solution"), bench.judge(*command)) for _ in range(ROUNDS)]
        own, whole = (median(side) for side in zip(*rounds, strict=True))
        bench.show("the program alone, on all tests", Timed(own.seconds * len(tests), runs=len(tests)))
        bench.show("judge", whole)
        # From run to run the program's time varies by more than the target, so each run is held against its own
        # report. That is rounded up to the millisecond, and holds a spawn already.
        beyond = statistics.median(
            judged.seconds
            - sum(test["wall_ms"] - 0.5 for test in judged.result["tests"]) / 1000
            - len(tests) * (ours.seconds - bare.seconds)
            for _, judged in rounds
        )
        bench.target("milliseconds beyond the program's time and the cost of each test", beyond * 1000, most=50)
