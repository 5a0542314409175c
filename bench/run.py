"""Run ratecheck beside each installed peer on the same inputs, and print Markdown tables."""

import argparse
import csv
import importlib.util
import itertools
import json
import os
import platform
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from processes import peak_megabytes, timed
from session import Session
from solvers import GIAC, ROOT, UNKNOWN, Limit, Peer, Ratecheck, build, installed_peers, same, spell

T = TypeVar("T")
Row = tuple[str, ...]

PATIENCE = 2.0
RATES = 3000


@dataclass(frozen=True)
class Bench:
    folder: Path
    program: str
    ratecheck: Ratecheck
    peers: list[Peer]
    sample: int

    def share(self, peer: Peer, items: Sequence[T]) -> Sequence[T]:
        """Giac gets every input, and the slower peers an evenly spaced sample."""
        return items if peer.dialect is GIAC else items[:: max(1, len(items) // self.sample)]


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{rounded(seconds * scale)} {unit}"


def rounded(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def race(task: str, peer: str, ours: float, theirs: float, target: float | None, right: str) -> Row:
    aim = "" if target is None else f"{target:g}: {'met' if theirs / ours >= target else 'missed'}"
    return task, peer, duration(ours), duration(theirs), rounded(theirs / ours), aim, right


def one_question(bench: Bench) -> Iterator[Row]:
    """ratecheck prints its whole answer, with reasons and gaps; a peer only the limit."""
    ours = [bench.program, "log(n)/sqrt(n)"]
    for peer in bench.peers:
        question = peer.dialect.plain.format(spell("sqrt(n)*log(n)/sqrt(n)", peer.dialect.spelling))
        runs = [
            (timed(ours, bench.folder), timed(peer.dialect.argv, bench.folder, question + "\n"))
            for _ in range(40 if peer.dialect is GIAC else 5)
        ]
        us, them = (statistics.median(run[side][0] for run in runs) for side in (0, 1))
        right = "does not vanish" in runs[0][0][1], bool(re.search(r"\binf(inity)?$|@@oo", runs[0][1][1], re.MULTILINE))
        target = 10 if peer.dialect is GIAC else None
        yield race("One question, whole process", peer.name, us, them, target, f"{right[0]:d}, {right[1]:d} of 1")


def distinct_rates(count: int) -> list[tuple[str, bool]]:
    """Return polynomial-log rates, each with whether √n times it tends to 0."""
    powers = itertools.product(range(1, 31), range(1, 51), range(-3, 4), range(-1, 2))
    rates = []
    for c, p, q, r in Random(1).sample(list(powers), count):
        logs = (f"*log(n)^({q})" if q else "") + (f"*log(log(n))^({r})" if r else "")
        rates.append((f"{c}{logs}/n^({p}/20)", (-p, q, r) < (-10, 0, 0)))
    return rates


def check_all(bench: Bench, rates: Sequence[tuple[str, bool]]) -> tuple[float, list[bool]]:
    """Return the median time of five runs, and which answers are right and in their place."""
    text = "".join(rate + "\n" for rate, _ in rates)
    runs = [timed([bench.program, "check", "--json"], bench.folder, text) for _ in range(5)]
    answers = map(json.loads, runs[0][1].splitlines())
    return statistics.median(seconds for seconds, _ in runs), [
        (answer["input"], answer["verdict"]) == (rate, "yes" if vanishes else "no")
        for answer, (rate, vanishes) in zip(answers, rates, strict=True)
    ]


def many_rates(bench: Bench) -> Iterator[Row]:
    rates = distinct_rates(RATES)
    ours, right = check_all(bench, rates)
    for peer in bench.peers:
        share = bench.share(peer, rates)
        products = [f"sqrt(n)*({rate})" for rate, _ in share]
        limits = [peer.limit(product, PATIENCE) for product in products]
        theirs = statistics.mean(limit.seconds for limit in limits) * RATES
        if peer.dialect is GIAC:
            batch = "".join(GIAC.plain.format(spell(p, GIAC.spelling)) + "\n" for p in products)
            theirs = min(theirs, timed(GIAC.argv, bench.folder, batch)[0])
        agreeing = sum(
            limit.answer != UNKNOWN and (limit.answer == 0) == vanishes
            for limit, (_, vanishes) in zip(limits, share, strict=True)
        )
        score = f"{sum(bench.share(peer, right))}, {agreeing} of {len(share)}"
        yield race(f"{RATES:,} rates", peer.name, ours, theirs, 80 if peer.dialect is GIAC else None, score)


def cases(name: str) -> list[dict[str, str]]:
    lines = (ROOT / "testdata" / name).read_text().splitlines()
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def known_limits() -> list[tuple[str, Decimal | str]]:
    rows = cases("limits.tsv") + cases("limits-hard.tsv")
    return [(row["expr"], Decimal(row["value"]) if row["value"] else row["limit"]) for row in rows]


def tally(limits: Sequence[Limit], truths: Sequence[Decimal | str]) -> str:
    """A peer's "none" may mean that it cannot tell, so that never counts as wrong."""
    misses = [a.answer for a, truth in zip(limits, truths, strict=True) if not same(a.answer, truth)]
    return f"{len(limits) - len(misses)} ({sum(m not in (UNKNOWN, 'none') for m in misses)} wrong)"


def hard_limits(bench: Bench) -> Iterator[Row]:
    expressions, truths = zip(*known_limits(), strict=True)
    ours = [bench.ratecheck.limit(expression, 20) for expression in expressions]
    for peer in bench.peers:
        theirs = [peer.limit(expression, PATIENCE) for expression in bench.share(peer, expressions)]
        sides = bench.share(peer, ours), theirs
        us, them = (statistics.median(limit.seconds for limit in side) for side in sides)
        score = ", ".join(tally(side, bench.share(peer, truths)) for side in sides)
        target = {"Giac": 5, "SymPy": 200}.get(peer.name)
        yield race("Hard limits, median", peer.name, us, them, target, f"{score} of {len(theirs)}")
    slowest, which = max(zip((limit.seconds for limit in ours), expressions, strict=True))
    print(f"The slowest limit is {which}", file=sys.stderr)
    aim = f"100 ms: {'met' if slowest <= 0.1 else 'missed'}"
    yield "Hard limits, slowest", "", duration(slowest), "", "", aim, f"{tally(ours, truths)} of {len(ours)}"


def sequences(bench: Bench) -> Iterator[Row]:
    """Each side is timed on the series and the recurrences that both answer."""
    if importlib.util.find_spec("sympy") is None:
        return
    script = [sys.executable, "-u", str(ROOT / "bench" / "sympy_sequences.py")]
    sympy = Session(script, "series sum(1/n^2, n, 1, inf)", "@@", bench.folder)
    series = [
        (row["input"], row["converges"]) for row in cases("series.tsv") if row["converges"] not in ("depends", "error")
    ]
    recurrences = [
        (row["input"], "") for row in cases("recurrences.tsv") if not row["assume"] and row["growth"][0] in "~Θ"
    ]
    for task, question, rows in (("Series", "series", series), ("Recurrences", "order", recurrences)):
        times, answered, wrong = [], [0, 0], [0, 0]
        for text, truth in rows:
            ours = bench.ratecheck.ask(question, text)
            _, seconds, theirs = (sympy.ask(f"{question} {text}", PATIENCE) or f"@@0@@{UNKNOWN}").split("@@")
            answers = ours.get("value", UNKNOWN), theirs
            for side, answer in enumerate(answers):
                answered[side] += answer != UNKNOWN
                wrong[side] += bool(truth) and answer not in (UNKNOWN, truth)
            if UNKNOWN not in answers:
                times.append((ours["seconds"], float(seconds)))
        us, them = (statistics.median(side) for side in zip(*times, strict=True))
        score = ", ".join(
            f"{a - w} ({w} wrong)" if question == "series" else f"{a} answered"
            for a, w in zip(answered, wrong, strict=True)
        )
        yield race(f"{task}, median", "SymPy", us, them, 100, f"{score} of {len(rows)}")


def time_gap(number: Callable[[int], Any], log: Callable[[Any], Any], sqrt: Callable[[Any], Any]) -> tuple[float, Any]:
    """Do what the probe does: the mean time over n from 10⁶ on, and the gap at 10⁶."""
    delta = number(1) / 20

    def gap(whole: int) -> Any:
        n = number(whole)
        beta = log(n) / n
        return beta + (2 * n * beta + 1) * sqrt(log(1 / delta) / (2 * n))

    first, start, count = gap(10**6), time.perf_counter(), 0
    while time.perf_counter() - start < 0.3:
        count += 1
        gap(10**6 + count)
    return (time.perf_counter() - start) / count, first


def mpmath_gap(digits: int) -> tuple[float, str]:
    from mpmath import log, mp, mpf, sqrt

    mp.dps = digits
    seconds, gap = time_gap(mpf, log, sqrt)
    return seconds, str(gap)


def arb_gap(digits: int) -> tuple[float, str]:
    from flint import arb, ctx

    ctx.dps = digits + 5
    seconds, gap = time_gap(arb, arb.log, arb.sqrt)
    return seconds, str(gap.str(digits, radius=False))


def certified_gap(bench: Bench) -> Iterator[Row]:
    """Arb, which also proves its digits, shows what C and GMP reach."""
    for peer, module, peer_gap, targets in (
        ("mpmath", "mpmath", mpmath_gap, (1, 0.7)),
        ("Arb", "flint", arb_gap, (None, None)),
    ):
        if importlib.util.find_spec(module) is None:
            continue
        for digits, target in zip((50, 1000), targets, strict=True):
            runs = [(bench.ratecheck.ask("gap", str(digits)), peer_gap(digits)) for _ in range(5)]
            ours = statistics.median(reply["seconds"] for reply, _ in runs)
            theirs = statistics.median(seconds for _, (seconds, _) in runs)
            shared = len(os.path.commonprefix([value.lstrip("0.") for value in (runs[0][0]["value"], runs[0][1][1])]))
            yield race(f"Gap to {digits:,} digits", peer, ours, theirs, target, f"{shared:,} digits agree")


def growth(bench: Bench) -> Iterator[Row]:
    def terms(count: int) -> float:
        rate = "+".join(f"{k}/n^{k}" for k in range(1, count + 1))
        replies = [bench.ratecheck.ask("limit", rate) for _ in range(9)]
        assert replies[0]["cases"][0]["leading"] == "1/n", replies[0]
        return float(statistics.median(reply["seconds"] for reply in replies))

    def rows(count: int) -> float:
        cells = (f"{rate},{'yes' if vanishes else 'no'}\n" for rate, vanishes in distinct_rates(count))
        (bench.folder / "key.csv").write_text("rate,answer\n" + "".join(cells))
        return whole_run("key", "key.csv")

    def lines(count: int) -> float:
        return check_all(bench, distinct_rates(count))[0]

    def whole_run(*args: str) -> float:
        return statistics.median(timed([bench.program, *args], bench.folder)[0] for _ in range(3))

    def document(count: int) -> float:
        claims = (f"Then ${rate} = o(n)$, as we saw.\n\n" for rate, _ in distinct_rates(count // 2))
        (bench.folder / "notes.md").write_text("".join(claims))
        return whole_run("scan", "notes.md")

    def students(count: int) -> float:
        key = "".join(f"q{k},n^{k}+n,Theta(n^{k})\n" for k in range(1, 21))
        (bench.folder / "key.csv").write_text("id,rate,answer\n" + key)
        answers = [["student", *(f"q{k}" for k in range(1, 21))]]
        answers += [[f"s{s}", *(f"Theta({s}*n^{k + s % 2})" for k in range(1, 21))] for s in range(1, count + 1)]
        (bench.folder / "answers.csv").write_text("".join(",".join(row) + "\n" for row in answers))
        return whole_run("grade", "key.csv", "answers.csv")

    def ranking(count: int) -> float:
        return whole_run("compare", *(rate for rate, _ in distinct_rates(count)))

    def memory(count: int) -> float:
        return peak_megabytes([bench.program, "check", "--json"], [r for r, _ in distinct_rates(count)])

    for what, size, measure in (
        ("Terms of one rate", 50, terms),
        ("Rows of a key", RATES, rows),
        ("Lines through `check --json`", RATES, lines),
        ("Lines of a document in `scan`", 1000, document),
        ("Students in `grade`, with 20 answers each", 100, students),
        ("Functions to rank", 30, ranking),
    ):
        small, large = measure(size), measure(10 * size)
        yield what, f"{size:,}", duration(small), duration(large), rounded(large / small)
    if sys.platform == "linux":
        small, large = memory(RATES), memory(10 * RATES)
        yield "Peak memory for those lines", f"{RATES:,}", f"{small:.0f} MB", f"{large:.0f} MB", rounded(large / small)


def print_table(header: Row, rows: Iterator[Row]) -> None:
    print()
    for row in itertools.chain([header, ("---",) * len(header)], rows):
        print("|", " | ".join(row), "|", flush=True)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--sample", type=int, default=60, help="inputs for Maxima and SymPy (60)")
    sample = options.parse_args().sample
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bench = Bench(folder, build("./cmd/ratecheck", folder), Ratecheck(folder), installed_peers(folder), sample)
        print(f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}.")
        print_table(
            ("Task", "Peer", "ratecheck", "Peer's time", "Times as fast", "Target", "Right: ratecheck, peer"),
            itertools.chain(
                *(task(bench) for task in (one_question, many_rates, hard_limits, sequences, certified_gap))
            ),
        )
        print_table(("Growth in", "Size", "At that size", "At ten times", "Ratio"), growth(bench))


if __name__ == "__main__":
    main()
