"""Write the reference values in testdata/numbers-series.tsv and testdata/numbers-bounds.tsv with mpmath.

Run it from the root of the repository: python3 scripts/references.py
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import mpmath

mp: Any = mpmath.mp
mp.dps = 160
DIGITS = 50
HEAD = 400

Real = Any
Term = Callable[[Real], Real]


def head(term: Term, first: int, end: int = HEAD) -> Real:
    return mp.fsum(term(mp.mpf(k)) for k in range(first, end))


def differences(term: Term, start: int, count: int = 70) -> Iterator[Real]:
    table = [term(mp.mpf(start + j)) for j in range(count)]
    while table:
        yield table[0]
        table = [b - a for a, b in pairwise(table)]


def smooth(term: Term, first: int, integral: Real | None = None) -> Real:
    """Sum by Gregory's formula. mpmath's own nsum is wrong for tails with logarithms."""
    if integral is None:
        with mp.workdps(75):
            ends = [mp.log(HEAD) * 2**j for j in range(10)]
            integral = mp.quad(lambda u: term(mp.exp(u)) * mp.exp(u), ends, method="gauss-legendre")
    weights = [mp.mpf(1)]
    for k in range(1, 71):
        weights.append(-mp.fsum(w * (-1) ** (k - j) / (k - j + 1) for j, w in enumerate(weights)))
    return head(term, first) + integral + mp.fdot(weights[1:], differences(term, HEAD))


def waving(term: Term, first: int, omega: Real) -> Real:
    """Sum term(k)·exp(iωk) by Euler's transformation."""
    z = mp.expj(omega)
    tail = mp.fsum(d * z**k / (1 - z) ** (k + 1) for k, d in enumerate(differences(term, HEAD)))
    return head(lambda k: term(k) * z**k, first) + z**HEAD * tail


def alternating(term: Term, first: int) -> Real:
    return waving(term, first, mp.pi).real


def series() -> dict[str, Real]:
    log, sqrt, pi, third = mp.log, mp.sqrt, mp.pi, mp.mpf(1) / 3
    end = log(HEAD)
    return {
        "sum(1/k^2, k, 1, inf)": pi**2 / 6,
        "sum(k^(-1.01), k, 1, inf)": mp.zeta(mp.mpf("1.01")),
        "sum(k^(-pi), k, 1, inf)": mp.zeta(pi),
        "sum(1/k^2, k, 10^30, inf)": mp.zeta(2, 10**30),
        "sum(1/(k^2+1), k, -3, inf)": (pi * mp.coth(pi) + 1) / 2 + mp.mpf("0.8"),
        "sum(1/(k^2+10^6), k, 1, inf)": (1000 * pi * mp.coth(1000 * pi) - 1) / (2 * 10**6),
        "sum(1/k - log(1+1/k), k, 1, inf)": +mp.euler,
        "sum(log(k)/k^2, k, 1, inf)": -mp.zeta(2, derivative=1),
        "sum(1/(k*log(k)^3), k, 2, inf)": smooth(lambda k: 1 / (k * log(k) ** 3), 2, 1 / (2 * end**2)),
        "sum(1/(k*log(k)*log(log(k))^2), k, 3, inf)": smooth(
            lambda k: 1 / (k * log(k) * log(log(k)) ** 2), 3, 1 / log(end)
        ),
        "sum(1/(k*log(k+1)^2), k, 1, inf)": smooth(lambda k: 1 / (k * (k + 1) * log(k + 1) ** 2), 1)
        + smooth(lambda k: 1 / (k * log(k) ** 2), 2, 1 / end),
        "sum(1/(k*log(k))^2, k, 3, inf)": smooth(lambda k: 1 / (k * log(k)) ** 2, 3),
        "sum(sqrt(log(k))/k^(3/2), k, 1, inf)": smooth(lambda k: sqrt(log(k) / k**3), 1),
        "sum((k^1.2-1)/(k^2.3+1), k, 3, inf)": smooth(lambda k: (k ** mp.mpf("1.2") - 1) / (k ** mp.mpf("2.3") + 1), 3),
        "sum(1/k - sin(1/k), k, 1, inf)": mp.fsum(
            (-1) ** (j + 1) * mp.zeta(2 * j + 1) / mp.factorial(2 * j + 1) for j in range(1, 60)
        ),
        "sum((k+1)^(1/k) - k^(1/k), k, 3, inf)": smooth(lambda k: k ** (1 / k) * mp.expm1(mp.log1p(1 / k) / k), 3),
        "sum(atan(1/(k^2+k+1)), k, 0, inf)": pi / 2,
        "sum(tanh(1+1/k)/k^2, k, 1, inf)": smooth(lambda k: mp.tanh(1 + 1 / k) / k**2, 1),
        "sum(harmonic(k)/k^2, k, 1, inf)": 2 * mp.zeta(3),
        "sum(sum(1/2^j, j, 1, k)/k^2, k, 1, inf)": pi**2 / 12 + log(2) ** 2 / 2,
        "sum(binomial(2*k, k)/(4^k*k), k, 1, inf)": 2 * log(2),
        "sum(prod(3*j, j, 1, k)/prod(3*j+4, j, 1, k), k, 1, inf)": mp.hyp2f1(1, 1, 7 * third, 1) - 1,
        "sum((2*k-1)!!/((2*k)!!*(2*k+1)), k, 0, inf)": pi / 2,
        "sum(1/k!, k, 0, inf)": +mp.e,
        "sum((-30)^k/k!, k, 0, inf)": mp.exp(-30),
        "sum(1/(2^k*k^2), k, 1, inf)": pi**2 / 12 - log(2) ** 2 / 2,
        "sum(0.9999^k/k, k, 1, inf)": 4 * log(10),
        "sum((2^k+k)/(3^k-1), k, 1, inf)": head(lambda k: (2**k + k) / (3**k - 1), 1),
        "sum(2^k/binomial(3*k, k), k, 3, inf)": head(lambda k: 2**k / mp.binomial(3 * k, k), 3),
        "sum(k!/prod(2*j-1, j, 1, k), k, 1, inf)": pi / 2 + 1,
        "sum((k^(1/k)-1)^k, k, 3, inf)": head(lambda k: (k ** (1 / k) - 1) ** k, 3),
        "sum(exp(-k/3)*cos(1/k)*cos(k), k, 1, inf)": head(lambda k: mp.exp(-k / 3) * mp.cos(1 / k) * mp.cos(k), 1),
        "sum(2^k*sin(1/3^k), k, 1, inf)": head(lambda k: 2**k * mp.sin(3**-k), 1),
        "sum(1.1^k*sin(1.1^(-k))/k^2, k, 1, inf)": pi**2 / 6
        + head(lambda k: (mp.sinc(mp.mpf("1.1") ** -k) - 1) / k**2, 1, 700),
        "sum(0^k/k!, k, 0, inf)": mp.mpf(1),
        "sum(1/sum(j^2, j, 1, k), k, 1, inf)": 18 - 24 * log(2),
        "sum(1/binomial(k+3, k), k, 0, inf)": mp.mpf(3) / 2,
        "sum(binomial(1/2, k), k, 0, inf)": sqrt(2),
        "sum(k^(-k), k, 1, inf)": head(lambda k: k**-k, 1),
        "sum(exp(-sqrt(k)), k, 1, inf)": head(lambda k: mp.exp(-sqrt(k)), 1, 22000),
        "sum(log(k)^(-log(k)), k, 3, inf)": smooth(lambda k: log(k) ** -log(k), 3),
        "sum(zeta(k)/2^k, k, 2, inf)": log(2),
        "sum(2^(-floor(k/2))/k!, k, 0, inf)": head(lambda k: 2 ** -mp.floor(k / 2) / mp.factorial(k), 0),
        "sum((3+(-1)^k)^(-k), k, 1, inf)": mp.mpf(11) / 15,
        "sum((-1)^k/sqrt(k), k, 1, inf)": -mp.altzeta(0.5),
        "sum((-1)^k/(2*k+1), k, 0, inf)": pi / 4,
        "sum((-1)^k/log(k), k, 2, inf)": alternating(lambda k: 1 / log(k), 2),
        "sum((-1)^k/log(log(k)), k, 3, inf)": alternating(lambda k: 1 / log(log(k)), 3),
        "sum((-1)^k/(k - log(k)), k, 3, inf)": alternating(lambda k: 1 / (k - log(k)), 3),
        "sum((-1)^(k+1)*log(1+1/k), k, 1, inf)": log(pi / 2),
        "sum((-1)^k*k*(atan(k+1)-atan(k)), k, 3, inf)": alternating(lambda k: k * (mp.atan(k + 1) - mp.atan(k)), 3),
        "sum((-1)^floor(k/2)/k, k, 1, inf)": pi / 4 - log(2) / 2,
        "sum((-1)^(k*(k+1)/2)/k, k, 1, inf)": -pi / 4 - log(2) / 2,
        "sum(sin(pi*sqrt(k^2+1)), k, 1, inf)": alternating(lambda k: mp.sin(pi * (sqrt(k * k + 1) - k)), 1),
        "sum(sin(k)/k, k, 1, inf)": (pi - 1) / 2,
        "sum(sin(k)^3/k, k, 1, inf)": pi / 4,
        "sum(cos(k)/log(k), k, 2, inf)": waving(lambda k: 1 / log(k), 2, 1).real,
        "sum(cos(sqrt(2)*k + 1)/sqrt(k), k, 1, inf)": (mp.expj(1) * waving(lambda k: 1 / sqrt(k), 1, sqrt(2))).real,
        "sum(sin(pi*k/3)/k, k, 1, inf)": pi / 3,
        "sum((-1)^k*cos(k)^2/k, k, 1, inf)": -log(4 * mp.cos(1)) / 2,
        "prod(1 + 1/k^2, k, 1, inf)": mp.sinh(pi) / pi,
        "prod(4*k^2/(4*k^2-1), k, 1, inf)": pi / 2,
        "prod(1 - 10/k^2, k, 1, inf)": mp.sinc(pi * sqrt(10)),
        "prod(cos(1/2^k), k, 1, inf)": mp.sin(1),
        "prod(1 - 2^(-k), k, 1, inf)": mp.qp(0.5),
        "prod(1 + (-1)^(k+1)/(2*k-1), k, 1, inf)": sqrt(2),
        "prod(exp(1/k)/(1+1/k), k, 1, inf)": mp.exp(mp.euler),
    }


def bounds() -> dict[str, Real]:
    """The true values that tests of single error bounds must enclose. They are named by formulas."""
    log, half = mp.log, mp.mpf(1) / 2
    values = {
        "euler_gamma": +mp.euler,
        "atan(1/5)": mp.acot(5),
        "atanh(1/3)": mp.acoth(3),
        "exp(1/2)": mp.exp(half),
        "exp(3/8)": mp.exp(mp.mpf(3) / 8),
        "exp(-1/2)": mp.exp(-half),
        "exp(1)": +mp.e,
        "sqrt(2)": mp.sqrt(2),
        "log(gamma(3/2))": mp.loggamma(1.5),
        "zeta(3)": mp.zeta(3),
        "zeta(20)": mp.zeta(20),
        "zeta(3, 4)": mp.zeta(3, 4),
        "lambertw(1)": mp.lambertw(1),
        "lambertw(-1/4)": mp.lambertw(-0.25),
        "lambertw(-1/4, -1)": mp.lambertw(-0.25, -1).real,
        "e*E1(1)": mp.e * mp.e1(1),
        "sum(1/(t*log(t)^3), t, 16, inf)": smooth(lambda t: 1 / (t * log(t) ** 3), 16, 1 / (2 * log(HEAD) ** 2)),
        "sum(log(t)^8/t^6, t, 16, inf)": mp.zeta(6, 16, 8),
        "sum(t^(-30), t, 16, inf)": mp.zeta(30, 16),
        "sum(cos(t)/sqrt(t), t, 16, inf)": waving(lambda t: 1 / mp.sqrt(t), 16, 1).real,
        "sum(sin(t)/sqrt(t), t, 16, inf)": waving(lambda t: 1 / mp.sqrt(t), 16, 1).imag,
        "sum(1/t, t, 64, 95)": mp.harmonic(95) - mp.harmonic(63),
    }
    for n in (1, 2, 5):
        values[f"I0({2 * n})"] = mp.besseli(0, 2 * n)
        values[f"euler_gamma*I0({2 * n}) + K0({2 * n})"] = mp.euler * mp.besseli(0, 2 * n) + mp.besselk(0, 2 * n)
    continuations: dict[str, Term] = {
        "t^(-3)": lambda t: t**-3,
        "max(t^2, 1)": lambda t: t**2,
        "max(1, t^2)": lambda t: t**2,
        "min(200, t^2)": lambda t: t**2,
        "harmonic(t - 5)": lambda t: mp.harmonic(t - 5),
    }
    for formula, term in continuations.items():
        circle = (8 + 2 * mp.expjpi(mp.mpf(k) / 12) for k in range(24))
        values[f"spread({formula}, t, 8, 2)"] = max(abs(term(z) - term(mp.mpf(8))) for z in circle)
    return values


def write(name: str, values: dict[str, Real]) -> None:
    rows = (f"{formula}\t{mp.nstr(value, DIGITS, strip_zeros=False)}\n" for formula, value in values.items())
    Path("testdata", name).write_text("formula\tvalue\n" + "".join(rows))


if __name__ == "__main__":
    write("numbers-series.tsv", series())
    write("numbers-bounds.tsv", bounds())
