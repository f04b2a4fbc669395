"""Grades classes with the shortcuts of builds and without, and lists what differs. docs/speed.md has the method."""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

NO_SHORTCUTS = "".join(f"[languages.{language}]\nshortcuts = false\n" for language in ("c", "cpp", "java", "python"))


def grade(judge: Path, workspace: Path, students: Path) -> dict[str, dict[str, Any]]:
    """For each student, what must not depend on how their program was built."""
    problem = students.with_name(students.name.removesuffix("-class"))
    command = [str(judge), "grade", str(students), "--problem", str(problem), "--json"]
    environment = os.environ | {"XDG_CACHE_HOME": str(workspace / "cache")}
    graded = subprocess.run(command, cwd=workspace, env=environment, capture_output=True, text=True, check=False)
    if graded.returncode != 0:
        raise SystemExit(f"{' '.join(command)} exited with {graded.returncode}:\n{graded.stderr}")
    return {
        student["name"]: {
            "verdicts": [test["verdict"] for test in result["tests"]],
            "compiler's message": result.get("compiler_message"),
            "notes": student["notes"],
            "place of the crash": result.get("crash"),
            "outputs": [test.get("output") for test in result["tests"] if test["verdict"] == "WA"],
        }
        for student in json.loads(graded.stdout)["students"]
        for result in student["results"]
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judge", type=Path, help="a release build")
    parser.add_argument("classes", type=Path, nargs="+", help="each is NAME-class, and its problem is NAME beside it")
    options = parser.parse_args()
    differences, seconds, programs = Counter[str](), {"with": 0.0, "without": 0.0}, 0
    with tempfile.TemporaryDirectory() as folder:
        for side, settings in [("with", ""), ("without", NO_SHORTCUTS)]:
            Path(folder, side).mkdir()
            Path(folder, side, "judge.toml").write_text(settings)
        for students in options.classes:
            results = {}
            for side in seconds:
                started = time.perf_counter()
                results[side] = grade(options.judge.resolve(), Path(folder, side), students.resolve())
                seconds[side] += time.perf_counter() - started
            programs += len(results["with"])
            for name, quick in results["with"].items():
                for what, plain in results["without"][name].items():
                    if quick[what] != plain:
                        differences[what] += 1
                        print(f"{students.name}, {name}, {what}: {str(quick[what])[:200]}, not {str(plain)[:200]}")
    print(f"{programs} programs, in {seconds['with']:.1f} s with shortcuts and {seconds['without']:.1f} s without")
    print(f"Programs that differ: {dict(differences) or 'none'}")
    return 1 if differences else 0


if __name__ == "__main__":
    raise SystemExit(main())
