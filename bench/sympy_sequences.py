"""Answer "series SUM" and "order RECURRENCE" with SymPy, each as "@@seconds@@answer"."""

import re
import sys
import time
from typing import Any

import sympy

WHOLE = {name: sympy.Symbol(name, positive=True, integer=True) for name in "nkjt"}


def total(term: Any, *span: Any) -> Any:
    return sympy.Sum(term, span)


def read(text: str, **names: Any) -> Any:
    known = {"sum": total, "inf": sympy.oo, "e": sympy.E, "ceil": sympy.ceiling}
    return sympy.sympify(text, locals=WHOLE | known | names)


def series(text: str) -> str:
    whole = read(text)
    if not whole.is_convergent():
        return "no"
    return "absolutely" if whole.is_absolutely_convergent() else "conditionally"


def order(text: str) -> str:
    """SymPy is asked only for the solution, and not for its order."""
    sequence = sympy.Function(text[0])
    equations = (part.split("=") for part in re.split(r", (?=\w\(\d+\) =)", text))
    (left, right), *starts = ([read(side, **{text[0]: sequence}) for side in sides] for sides in equations)
    solution = sympy.rsolve(left - right, sequence(WHOLE["n"]), {member: value for member, value in starts} or None)
    return str(solution) if solution else "undecided"


def main() -> None:
    for line in sys.stdin:
        question, text = line.strip().split(" ", 1)
        sympy.core.cache.clear_cache()
        start = time.perf_counter()
        try:
            answer = series(text) if question == "series" else order(text)
        except Exception:  # noqa: BLE001 - SymPy gives up with errors of every kind
            answer = "undecided"
        print(f"@@{time.perf_counter() - start}@@{answer}")


if __name__ == "__main__":
    main()
