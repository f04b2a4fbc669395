"""Comparing a large output by tokens, beside `cmp`."""

from harness import Bench, Timed, median

LINES = 20_000_000
COUNTER = '#include <stdio.h>\nint main(void) { for (int i = 0; i < LINES; i++) printf("%d\\n", 100000000 + i); }\n'
ROUNDS = 7


def measure(bench: Bench) -> None:
    bench.heading("Comparing 200 MB of output by tokens")
    bench.write("judge.toml", "[limits]\ntime = '30s'\noutput = '1GiB'\n")
    source = bench.write("counter.c", COUNTER.replace("LINES", str(LINES)))
    bench.time("gcc", "-O2", "-o", "counter", source)
    # An answer with the output's own digest is never compared, so each of these differs from it.
    answers = {"early": "echo 0; cat output", "equal": "cat output; echo", "spaced": "sed 's/$/ /' output"}
    bench.time("sh", "-c", "./counter > output; cp output copy")
    for name, command in answers.items():
        bench.write(f"{name}/1.in", "1\n")
        bench.time("sh", "-c", f"({command}) > {name}/1.ans")

    def judged(name: str) -> Timed:
        return bench.judge("run", name, source, code=int(name == "early"))

    # From here on the run is cached. What is left is reading the files, and comparing.
    for name in answers:
        judged(name)
    bench.time("sync")
    rounds = [(bench.time("cmp", "output", "copy"), *map(judged, answers)) for _ in range(ROUNDS)]
    cmp, early, equal, spaced = (median(side) for side in zip(*rounds, strict=True))
    equal.peak_mib = bench.judge("run", "equal", source, watch_memory=True).peak_mib
    bench.show("cmp, on equal files", cmp)
    bench.show("judge run, wrong at the first token", early)
    bench.show("judge run, equal but for a last empty line", equal)
    bench.show("judge run, with a space after every token", spaced)
    bench.target("the comparison alone, in times cmp", (equal.seconds - early.seconds) / cmp.seconds, most=2)
