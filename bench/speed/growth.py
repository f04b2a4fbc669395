"""Ten times the usual size, and twice the jobs."""

import shutil
from collections.abc import Callable

from harness import ADDER, Bench, Timed, median, variant

TESTS_FOR_EACH_STUDENT = 20
# Ten times the work, and a tenth more for noise.
MOST_GROWTH = 11
READER = """#include <stdio.h>
int main(void) { static char part[1 << 16]; long all = 0, got; while ((got = fread(part, 1, sizeof part, stdin))) all += got; printf("%ld\\n", all); }
"""
WORKER = """#include <stdio.h>
int main(void) {
    unsigned long a, b;
    if (scanf("%lu %lu", &a, &b) != 2) return 1;
    unsigned long x = a;
    for (int i = 0; i < 60000000; i++) x = (x ^ x >> 29) * 6364136223846793005UL + 1;
    printf("%lu\\n", a + b + (x == 1));
}
"""


def students(bench: Bench, count: int) -> Timed:
    for student in range(count):
        bench.write(f"class{count}/s{student}.c", variant(ADDER, count + student))
    problem = bench.sums("sum", TESTS_FOR_EACH_STUDENT)
    return bench.judge(
        "grade",
        f"class{count}",
        "--problem",
        problem,
        "--out",
        f"grades{count}",
        "--no-stability-check",
        watch_memory=True,
    )


def tests(bench: Bench, count: int) -> Timed:
    bench.judge("exec", bench.write("adder.c", ADDER))
    return bench.judge("run", bench.sums(f"sums{count}", count), "adder.c", watch_memory=True)


def megabytes(bench: Bench, count: int) -> Timed:
    """With no line break at its end, so that the judge has to write a clean copy too."""
    bench.judge("exec", bench.write("reader.c", READER))
    bench.write("large/1.ans", f"{count * 10**6}\n")

    def once(line: int) -> Timed:
        bench.time("sh", "-c", f"yes {line} | head -c {count * 10**6 - 1} > large/1.in; sync")
        return bench.judge("run", "large", "reader.c", "--time", "10s", watch_memory=True)

    return median(once(123456780 + number) for number in range(3))


def grow(bench: Bench, what: str, usual: int, work: Callable[[Bench, int], Timed]) -> None:
    bench.heading(f"Ten times the {what}")
    # The usual size is measured before and after, since a machine's speed can drift meanwhile.
    times = []
    for count in (usual, 10 * usual, usual):
        shutil.rmtree(bench.folder / "cache", ignore_errors=True)
        times.append(work(bench, count))
        bench.show(f"{count} {what}", times[-1])
    before, large, after = times
    bench.target("times the time", 2 * large.seconds / (before.seconds + after.seconds), most=MOST_GROWTH)
    bench.target("MiB of the judge's own", large.peak_mib, most=200)


def measure(bench: Bench) -> None:
    bench.heading("Two jobs on CPU-bound work")
    command = ("run", bench.sums("work", 30), bench.write("worker.c", WORKER), "--time", "5s", "--rerun")
    bench.judge("exec", "worker.c", code=1)
    rounds = [[bench.judge(*command, "-j", jobs) for jobs in "12"] for _ in range(3)]
    one, two = (median(side) for side in zip(*rounds, strict=True))
    bench.show("one job", one)
    bench.show("two jobs", two)
    bench.target("times as fast", one.seconds / two.seconds, least=1.8)
    grow(bench, "tests", 1000, tests)
    grow(bench, "megabytes in a test", 50, megabytes)
    grow(bench, "students", 300, students)
