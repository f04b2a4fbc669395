"""Loads a student's file, runs the code on stdin, and writes the value of its last expression to a file."""

# `ast` is these same classes and a few helpers, and importing it takes as long as starting Python.
import _ast as ast
import os
import sys

REPORT = os.path.abspath("judge-report")
SETUP = "judge_setup.py"


def show(value: object) -> str:
    """Like `repr`, but a `Counter` is a plain dict, and so on."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{show(key)}: {show(item)}" for key, item in value.items()) + "}"
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted(map(show, value))) + "}" if value else "set()"
    if isinstance(value, list):
        return "[" + ", ".join(map(show, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(show, value)) + ("," if len(value) == 1 else "") + ")"
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return show(value.tolist())
    return repr(value)


def parse(source: str, path: str) -> list[ast.stmt]:
    tree: object = compile(source, path, "exec", ast.PyCF_ONLY_AST)
    assert isinstance(tree, ast.Module)
    return tree.body


def names_in(tree: object) -> set[str]:
    nodes = [tree]
    for node in nodes:
        if isinstance(node, list):
            nodes += node
        elif isinstance(node, ast.AST):
            nodes += vars(node).values()
    return {node.id for node in nodes if isinstance(node, ast.Name)}


def is_own_main(statement: ast.stmt) -> bool:
    """Whether a top-level statement only tries the functions out, or talks to a user."""
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        called = statement.value.func
        return isinstance(called, ast.Name) and called.id in ("print", "main")
    return isinstance(statement, (ast.While, ast.For)) and "input" in names_in(statement)


def load(path: str, names: dict[str, object]) -> list[str]:
    """Runs the file a statement at a time, so that one that fails costs only itself. Returns the failures."""
    with open(path, encoding="utf-8") as file:
        body = parse(file.read(), path)
    futures: list[ast.stmt] = [
        node for node in body if isinstance(node, ast.ImportFrom) and node.module == "__future__"
    ]
    failures = []
    for statement in body:
        if is_own_main(statement):
            continue
        try:
            exec(compile(ast.Module([*futures, statement], []), path, "exec"), names)
        except BaseException as error:
            failures.append(f"{path}:{statement.lineno} was left out, since it raised {describe(error)}")
    return failures


def load_the_rest(code: str, lead: str, names: dict[str, object]) -> None:
    """Looks in the student's other files for the names that the test uses and their main file lacks."""
    used = names_in(parse(code, "the test"))
    if used <= names.keys():
        return
    for folder, _, files in sorted(os.walk(".")):
        for path in sorted(os.path.normpath(os.path.join(folder, file)) for file in files):
            if path.endswith(".py") and path != lead and not path.startswith("judge_") and not used <= names.keys():
                others: dict[str, object] = {"__name__": "other"}
                load(path, others)
                names.update({name: others[name] for name in used - names.keys() if name in others})


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def evaluate(code: str, names: dict[str, object]) -> object:
    *statements, last = parse(code, "the test")
    if not isinstance(last, ast.Expr):
        raise TypeError("the test does not end in an expression")
    exec(compile(ast.Module(statements, []), "the test", "exec"), names)
    return eval(compile(ast.Expression(last.value), "the test", "eval"), names)


def finish(report: str, exit_code: int) -> None:
    with open(REPORT, "w", encoding="utf-8", errors="backslashreplace") as file:
        file.write(report)
    # At once, whatever threads the student has left running.
    os._exit(exit_code)


def main() -> None:
    code = sys.stdin.read()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    path = os.path.normpath(sys.argv.pop(1))
    sys.path.insert(0, os.path.abspath(os.path.dirname(path)))
    given: dict[str, object] = {}
    if os.path.exists(SETUP):
        with open(SETUP, encoding="utf-8") as file:
            exec(compile(file.read(), SETUP, "exec"), given)

    module = sys.modules["solution"] = type(sys)("solution")
    vars(module).update(given, __file__=path)
    failures = load(path, vars(module))
    # Where both have a name, the test means the teacher's.
    names = {**vars(module), **given} if any(vars(module).get(n) is not given[n] for n in given) else vars(module)
    try:
        load_the_rest(code, path, names)
        finish("gave\n" + show(evaluate(code, names)), 0)
    except BaseException as error:
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals is globals():
            trace = trace.tb_next
        print(*failures, sep="\n", file=sys.stderr)
        sys.__excepthook__(type(error), error.with_traceback(trace), trace)
        sys.stderr.flush()
        finish("raised\n" + describe(error), 1)
