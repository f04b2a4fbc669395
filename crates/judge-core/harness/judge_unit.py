"""Lists the cases of pytest or unittest, or runs one of them.

Arguments: the framework, the student's main file, and the teacher's Python files.
Stdin: a token, which the report must repeat, and then the case to run. After an empty line in its place come
the files whose cases are to be listed.
"""

from __future__ import annotations

import os
import sys

# A student's `unittest.py` must not stand in for the framework, so their folder joins the path only later.
BOX = os.getcwd()
sys.path[:] = [folder for folder in sys.path if folder != BOX]

import ast
import importlib
import importlib.util
import random
import shutil
import traceback
import unittest
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

NOBODY = "judge_nothing.py"
WATCHED = ("__main__", "unittest", "pytest", "_pytest", "pluggy")
FRAMEWORK, LEAD, *GIVEN = (os.path.normpath(argument) for argument in sys.argv[1:])
del sys.argv[1:]


class Findings:
    """What became of the case, or of the listing."""

    def __init__(self) -> None:
        self.cases: list[str] = []
        self.passed = False
        self.errors: list[BaseException] = []
        # The file that was being loaded when an error came.
        self.loading = ""
        self.is_collecting = True
        self.patched = ""


def framework_code() -> dict[tuple[str, ...], tuple[object, object]]:
    """Each function and class of the framework, and each of their members, with its code."""
    found: dict[tuple[str, ...], tuple[object, object]] = {}
    for module_name, module in list(sys.modules.items()):
        if module_name.partition(".")[0] not in WATCHED:
            continue
        for name, value in list(vars(module).items()):
            if callable(value):
                found[module_name, name] = value, value.__code__ if type(value) is type(framework_code) else None
            if isinstance(value, type) and value.__module__ == module_name:
                for base in reversed(value.__mro__):
                    for member, code in vars(base).items():
                        if type(code) is type(framework_code):
                            found[module_name, name, member] = code, code.__code__
                        elif callable(code) or isinstance(code, (property, classmethod, staticmethod)):
                            found[module_name, name, member] = code, None
                        elif (module_name, name, member) in found:
                            del found[module_name, name, member]
    return found


def note_patches(before: dict[tuple[str, ...], tuple[object, object]], findings: Findings) -> None:
    now = framework_code()
    for name, (value, code) in before.items():
        if name not in now or now[name][0] is not value or now[name][1] is not code:
            findings.patched = findings.patched or ".".join(name)


class StudentLoader(SourceFileLoader):
    findings: Findings

    def exec_module(self, module: ModuleType) -> None:
        before = framework_code()
        try:
            for statement in self.statements():
                try:
                    exec(statement, vars(module))
                except (EOFError, SystemExit, OSError, NameError):
                    # A script's own `main` finds no input here, or exits. The functions below it still count.
                    if not self.findings.is_collecting:
                        raise
        finally:
            note_patches(before, self.findings)

    def statements(self) -> Iterator[Any]:
        body = ast.parse(self.get_data(self.path).decode(), self.path).body
        futures: list[ast.stmt] = [s for s in body if isinstance(s, ast.ImportFrom) and s.module == "__future__"]
        for at, statement in enumerate(body):
            # Only a first statement can be the docstring.
            is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
            if at == 0 or not is_text:
                yield compile(ast.Module([statement] if is_text else [*futures, statement], []), self.path, "exec")


class StandIn(ModuleType):
    """Takes the place of a student's module while the cases are listed."""

    def __getattr__(self, name: str) -> object:
        from unittest.mock import MagicMock

        if name.startswith("__"):
            raise AttributeError(name)
        return MagicMock(__name__=name)


class Finder:
    """Has the student's modules loaded with care, or stood in for if there is no student."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.missing = missing_modules()

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if LEAD == NOBODY and name.partition(".")[0] in {module.partition(".")[0] for module in self.missing}:
            return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]
        spec = PathFinder.find_spec(name, path)
        file = os.path.relpath(spec.origin, BOX) if spec and spec.origin else ".."
        if not spec or file.startswith("..") or file in GIVEN or not file.endswith(".py"):
            return None
        spec.loader = StudentLoader(name, os.path.join(BOX, file))
        spec.loader.findings = self.findings
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return StandIn(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def given_trees() -> Iterator[ast.Module]:
    for file in GIVEN:
        with open(file, "rb") as source:
            text = source.read()
        try:
            yield ast.parse(text)
        except SyntaxError:
            # The framework will say so, with the line.
            continue


def rename_lead() -> None:
    """If the tests need one file that is missing, and have no use for the student's main file, it is that."""
    texts = (node.value for tree in given_trees() for node in ast.walk(tree) if isinstance(node, ast.Constant))
    named = {text for text in texts if isinstance(text, str) and text.removesuffix(".py") != text}
    named = {text for text in named if text.removesuffix(".py").isidentifier()}
    modules = {name.replace(".", "/") + ".py" for name in imported()}
    missing = {name.replace(".", "/") + ".py" for name in missing_modules()}
    missing = missing or {name for name in named if not os.path.exists(name)}
    if len(missing) == 1 and LEAD != NOBODY and not {LEAD, os.path.basename(LEAD)} & (named | modules):
        path = os.path.join(BOX, missing.pop())
        os.makedirs(os.path.dirname(path), exist_ok=True)
        shutil.copyfile(LEAD, path)
        importlib.invalidate_caches()


def imported() -> list[str]:
    """The modules that the teacher's files import."""
    names: set[str] = set()
    for tree in given_trees():
        waiting: list[ast.AST] = [tree]
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.add(node.module)
            elif not isinstance(node, ast.expr):
                waiting.extend(ast.iter_child_nodes(node))
    return sorted(names)


def missing_modules() -> list[str]:
    def exists(name: str) -> bool:
        return name in sys.modules or importlib.util.find_spec(name) is not None

    return [name for name in imported() if not exists(name.partition(".")[0])]


def with_unittest(files: list[str], case: str, findings: Findings) -> None:
    class Result(unittest.TestResult):
        def addSuccess(self, test: object) -> None:
            findings.passed = True

        def addError(self, test: object, err: Any) -> None:
            findings.errors.append(err[1])

        def addSubTest(self, test: object, subtest: object, err: Any) -> None:
            findings.errors.extend(err[1:2] if err else [])

        addFailure = addError

    def cases_in(suite: Any) -> Iterator[Any]:
        for test in suite:
            yield from cases_in(test) if isinstance(test, unittest.TestSuite) else [test]

    tests = {}
    for file in files:
        findings.loading = file
        module = importlib.import_module(file.removesuffix(".py").replace("/", "."))
        for test in cases_in(unittest.defaultTestLoader.loadTestsFromModule(module)):
            parts = [type(test), getattr(test, test._testMethodName)]
            marks = ["__unittest_skip__", "__unittest_expecting_failure__"]
            if case or not any(getattr(part, mark, False) for part in parts for mark in marks):
                tests[f"{file}::{type(test).__name__}::{test._testMethodName}"] = test
    findings.cases = list(tests)
    findings.is_collecting = False
    if case in tests:
        before = framework_code()
        unittest.TestSuite([tests[case]]).run(Result())
        note_patches(before, findings)


def with_pytest(files: list[str], case: str, findings: Findings) -> None:
    pytest = importlib.import_module("pytest")
    skipping = importlib.import_module("_pytest.skipping")
    before = {}

    class Plugin:
        def pytest_sessionstart(self) -> None:
            # Ahead of pytest's own finder, which takes a module whose name starts with `test_`.
            sys.meta_path.sort(key=lambda finder: not isinstance(finder, Finder))

        def pytest_exception_interact(self, node: Any, call: Any) -> None:
            error = call.excinfo.value
            findings.loading = node.nodeid.partition("::")[0]
            findings.errors.append(error.__cause__ or error if call.when == "collect" else error)

        def pytest_collection_modifyitems(self, items: list[Any]) -> None:
            def counts(item: Any) -> bool:
                method = getattr(item, "function", None)
                is_off = any(getattr(part, "__unittest_skip__", False) for part in [method, getattr(item, "cls", None)])
                return not (is_off or skipping.evaluate_skip_marks(item) or skipping.evaluate_xfail_marks(item))

            items[:] = [item for item in items if (item.nodeid == case if case else counts(item))]
            findings.cases = [item.nodeid for item in items]
            findings.is_collecting = False
            before.update(framework_code())

        def pytest_runtest_makereport(self, call: Any) -> None:
            findings.errors.extend([call.excinfo.value] if call.excinfo else [])

        def pytest_runtest_logreport(self, report: Any) -> None:
            if report.outcome != "passed" or hasattr(report, "wasxfail"):
                findings.errors.append(AssertionError(f"the case {report.outcome}"))
            elif report.when == "call" and type(report).__name__ == "TestReport":
                findings.passed = True

        def pytest_sessionfinish(self) -> None:
            note_patches(before, findings)

    options = ["-p", "no:cacheprovider", "-p", "no:faulthandler", f"--rootdir={BOX}", "--tb=no", "-q"]
    pytest.main([*options, *files, *([] if case else ["--collect-only"])], plugins=[Plugin()])


def place_of(error: BaseException, default: str) -> tuple[str, int]:
    """The innermost line in the box, outside this file."""
    places = [(frame.filename, frame.lineno or 1) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno or 1))
    places = [(os.path.relpath(os.path.join(BOX, file), BOX), line) for file, line in places]
    own = [(file, line) for file, line in places if not file.startswith(("..", "<", "judge_unit.py"))]
    return own[-1] if own else (default, 1)


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def listing(findings: Findings, missing: list[str]) -> str:
    lines = [f"case\t{case}" for case in findings.cases] + [f"needs\t{module}" for module in missing]
    for error in findings.errors[:1]:
        file, line = place_of(error, findings.loading)
        lines.append(f"error\t{file}\t{line}\t{describe(error)}")
    return "listed\n" + "\n".join(lines)


def verdict(findings: Findings) -> str:
    if findings.patched:
        return f"failed\nit changes the test framework: {findings.patched}"
    if not findings.errors and not findings.cases:
        return "failed\nno case has this name now; its name may change from run to run"
    if not findings.errors:
        return "passed\n" if findings.passed else "failed\nthe case was skipped, or did not run to its end"
    error = findings.errors[0]
    if isinstance(error, AssertionError) or type(error).__name__ == "Failed":
        return f"failed\n{str(error) or 'an assertion failed'}"
    file, line = place_of(error, findings.loading)
    return f"raised\n{describe(error)} ({file}, line {line})"


def main() -> None:
    token, case, *files = sys.stdin.read().splitlines()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    report = os.open("judge-report", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    if importlib.util.find_spec(FRAMEWORK) is None:
        os.write(report, f"{token} missing\n".encode())
        return
    importlib.import_module(FRAMEWORK)
    sys.path[:0] = [os.path.join(BOX, os.path.dirname(file)).rstrip("/") for file in ["", LEAD, *GIVEN]]
    findings = Findings()
    rename_lead()
    # A case that is named after a random number must have the same name each time.
    random.seed(0)

    def note_stop(*_: object) -> None:
        findings.errors.append(AssertionError("the case was stopped before its end"))

    # unittest takes this exception for a pass.
    vars(unittest.case)["_ShouldStop"].__init__ = note_stop
    finder = Finder(findings)
    sys.meta_path.insert(0, finder)
    files = [case.partition("::")[0]] if case else files
    try:
        (with_pytest if FRAMEWORK == "pytest" else with_unittest)(files, case, findings)
    except BaseException as error:
        findings.errors.append(error)
    text = verdict(findings) if case else listing(findings, finder.missing)
    os.ftruncate(report, 0)
    os.pwrite(report, f"{token} {text}".encode(errors="backslashreplace"), 0)
    # At once, whatever threads the student has left running.
    os._exit(1 if text.startswith("raised") else 0)


main()
