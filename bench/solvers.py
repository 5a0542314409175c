"""ratecheck and its peers behind one interface: the limit of an expression in n, and its time."""

import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, Decimal, InvalidOperation, getcontext
from pathlib import Path
from typing import Any

from session import Session

ROOT = Path(__file__).resolve().parent.parent
WARM_UP = "(n+2)/(n+log(n))+exp(-n)"
UNKNOWN = "undecided"

getcontext().Emax, getcontext().Emin = MAX_EMAX, MIN_EMIN


@dataclass(frozen=True)
class Limit:
    """The answer is a number, "+inf", "-inf", "none" or UNKNOWN."""

    answer: Decimal | str
    seconds: float


def same(a: Decimal | str, b: Decimal | str) -> bool:
    """Allow for peers that print numbers as doubles."""
    if isinstance(a, str) or isinstance(b, str):
        return a == b
    return abs(a - b) <= abs(b) / 10**9 + Decimal("1e-20")


def build(package: str, folder: Path) -> str:
    program = str(folder / Path(package).name)
    subprocess.run(["go", "build", "-o", program, package], cwd=ROOT, env=os.environ | {"CGO_ENABLED": "0"}, check=True)
    return program


class Ratecheck:
    name = "ratecheck"

    def __init__(self, folder: Path) -> None:
        self.session = Session([build("./bench/probe", folder)], f"limit {WARM_UP}", "{", folder)

    def ask(self, question: str, text: str, patience: float = 20) -> dict[str, Any]:
        line = self.session.ask(f"{question} {text}", patience)
        if line is None:
            return {"fault": "hangs" if self.session.timed_out else "crashes", "seconds": patience}
        reply: dict[str, Any] = json.loads(line)
        return reply

    def value(self, constant: str) -> Decimal | None:
        """Return proved digits, or None where there are none or the exponent is too long."""
        try:
            return Decimal(self.ask("value", constant).get("value", ""))
        except InvalidOperation:
            return None

    def answer(self, case: dict[str, Any]) -> Decimal | str:
        if case["kind"] != "finite":
            return str(case["kind"])
        number = self.value(case["value"]) if case["value"] else None
        return UNKNOWN if number is None else number

    def limit(self, expression: str, patience: float) -> Limit:
        reply = self.ask("limit", expression, patience)
        cases = reply.get("cases", [])
        return Limit(self.answer(cases[0]) if len(cases) == 1 else UNKNOWN, reply["seconds"])


@dataclass(frozen=True)
class Dialect:
    """How to ask a peer, which replies "@@seconds@@exact limit@@its decimal value"."""

    argv: list[str]
    setup: str
    question: str
    plain: str  # the shortest way to ask, for a process that is timed as a whole
    spelling: dict[str, str]
    words: dict[str, str]


# Each peer is asked for real n first and for integer n only if that fails, which suits them best.
GIAC = Dialect(
    argv=["giac"],
    setup="Harm(x):=Psi(x+1)+euler_gamma:;\n"
    "fails(r):=type(r)==DOM_STRING or not(r==inf or r==-inf or type(evalf(r))==DOM_FLOAT):;\n",
    question="purge(n):; assume(n>0):; t0:=monotonic():; "
    'try {{r:=limit({0},n,inf);}} catch(why) {{r:="error";}}:; '
    "if (fails(r)) {{assume(n,integer); additionally(n>0); "
    'try {{r:=limit({0},n,inf);}} catch(why) {{r:="error";}};}}:; t0:=monotonic()-t0:; '
    'print("@@"+string(t0)+"@@"+string(r)+"@@"+string(evalf(r,20))):;',
    plain="limit({0},n,+infinity)",
    spelling={"log": "ln", "gamma": "Gamma", "zeta": "Zeta", "binomial": "comb", "harmonic": "Harm"},
    words={"+infinity": "+inf", "-infinity": "-inf", "undef": "none", "bounded": "none"},
)
MAXIMA = Dialect(
    argv=["maxima", "--very-quiet"],
    setup=":lisp (defun $clock () #+gcl (si::gettimeofday) #-gcl ($elapsed_real_time))\n"
    ':lisp (defun retrieve (&rest r) (declare (ignore r)) (merror "needs an answer"))\n'
    "display2d:false$ linel:99999$ fpprec:20$ simpsum:true$ assume(n>0)$ harmonic(x):=psi[0](x+1)+%gamma$\n"
    "fails(r):=r=[] or not freeof(n,nounify(limit),nounify(gruntz),ind,und,infinity,r)$\n",
    question="(t0:clock(), r:errcatch(limit({0},n,inf)),"
    " if fails(r) then (s:errcatch(gruntz(makegamma({0}),n,inf)), if not fails(s) then r:s),"
    " if fails(r) then (declare(n,integer), s:errcatch(limit({0},n,inf)), remove(n,integer),"
    " if not fails(s) then r:s), t0:clock()-t0,"
    ' ?format(true,"~%@@~a@@~a@@~a~%",string(t0),string(r),string(errcatch(bfloat(r[1])))))$',
    plain="limit({0},n,inf);",
    spelling={"pi": "%pi", "e": "%e", "euler_gamma": "%gamma", "ceil": "ceiling"},
    words={"inf": "+inf", "minf": "-inf", "ind": "none", "und": "none"},
)
SYMPY = Dialect(
    argv=[sys.executable, "-u", str(ROOT / "bench" / "sympy_limits.py")],
    setup="",
    question="{0}",
    plain="{0}",
    spelling={"e": "E", "euler_gamma": "EulerGamma", "ceil": "ceiling", "min": "Min", "max": "Max"},
    words={"oo": "+inf", "-oo": "-inf", "none": "none"},
)


def spell(expression: str, spelling: dict[str, str]) -> str:
    return re.sub(r"\b[a-z_]+\b", lambda word: spelling.get(word[0], word[0]), expression)


class Peer:
    def __init__(self, name: str, dialect: Dialect, folder: Path) -> None:
        self.name, self.dialect = name, dialect
        self.session = Session(dialect.argv, dialect.setup + self._question(WARM_UP), "@@", folder)

    def _question(self, expression: str) -> str:
        return self.dialect.question.format(spell(expression, self.dialect.spelling))

    def limit(self, expression: str, patience: float) -> Limit:
        line = self.session.ask(self._question(expression), patience)
        if line is None or line.count("@@") != 3:
            return Limit(UNKNOWN, patience)
        _, seconds, exact, digits = (part.strip(" \r[]") for part in line.split("@@"))
        if word := self.dialect.words.get("bounded" if "bounded_function" in exact else exact):
            return Limit(word, float(seconds))
        if re.fullmatch(r"-?[\d.]+([eEb][-+]?\d{1,15})?", digits):
            return Limit(Decimal(digits.replace("b", "e")), float(seconds))
        return Limit(UNKNOWN, float(seconds))


def installed_peers(folder: Path) -> list[Peer]:
    found = [
        ("Giac", GIAC, shutil.which("giac")),
        ("Maxima", MAXIMA, shutil.which("maxima")),
        ("SymPy", SYMPY, importlib.util.find_spec("sympy")),
    ]
    return [Peer(name, dialect, folder) for name, dialect, present in found if present]
