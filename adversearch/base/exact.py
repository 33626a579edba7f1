"""Exact numbers: reading them as people type them, and writing them back."""

import math
import numbers
import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias, cast

from adversearch.base.limits import DIGITS, LimitError
from adversearch.game import InputError, Number, brief

Exact: TypeAlias = int | Fraction

_MINUS = "-−–—‐‑‒﹣－"
_DECIMAL = rf"(?:\d+\.?\d*|\.\d+)(?:[eE][{_MINUS}+]?\d+)?"
NUMBER = (
    rf"(?:[{_MINUS}+][^\S\n]*)?"
    rf"(?:(?i:infinity|inf)(?!\w)|∞|[¼-¾⅐-⅞]|(?>{_DECIMAL})(?:\s*[/⁄]\s*(?>{_DECIMAL})|%)?)"
)
_NUMBER = re.compile(NUMBER)
_SHORT = re.compile(r"(-?[0-9]{1,17})(?:/([1-9][0-9]{0,16}))?")  # most numbers, read quickly
_PLAIN = str.maketrans(dict.fromkeys(_MINUS, "-") | {"⁄": "/"})
_TOO_BIG = 10**DIGITS


class Symbolic:
    """A number with unknowns in it, which is as exact as it can be. See `linear`."""

    __slots__ = ()


@lru_cache(maxsize=1024)  # a large tree repeats its numbers
def read_number(text: str, *, inf: bool = True) -> Number:
    """The number that `text` spells. Where `inf` will not do, no error suggests it.

    >>> read_number("0.1"), read_number("−6/2"), read_number("-∞")
    (Fraction(1, 10), -3, -inf)
    """
    if short := _SHORT.fullmatch(text):
        return _tidy(Fraction(int(short[1]), int(short[2])), inf) if short[2] else int(text)
    if not _NUMBER.fullmatch(text.strip()):
        examples = "3, -0.5, 1/3 or inf" if inf else "3, -0.5 or 1/3"
        raise InputError(f"{brief(text)} is not a number. Write one like {examples}.")
    plain = "".join(unicodedata.normalize("NFKC", text).translate(_PLAIN).lower().split())
    if plain.lstrip("+-") in ("inf", "infinity", "∞"):
        return -math.inf if plain[0] == "-" else math.inf
    above, _, below = plain.replace("%", "/100").partition("/")
    divisor = _decimal(below or "1", inf)
    if divisor == 0:
        raise InputError(f"{brief(text)} divides by zero." + " For infinity, write inf." * inf)
    return _tidy(_decimal(above, inf) / divisor, inf)


def _decimal(text: str, inf: bool) -> Fraction:
    digits, _, exponent = text.partition("e")
    if len(exponent) > 9 or len(digits.lstrip("+-")) + abs(int(exponent or 0)) > DIGITS:
        raise _too_long(inf)
    return Fraction(text)


def _too_long(inf: bool) -> LimitError:
    return LimitError(
        f"This number has more than {DIGITS} digits, counting its exponent. "
        f"Scale the numbers down{', or write inf for a sure win' * inf}."
    )


def _tidy(number: Fraction, inf: bool) -> Number:
    if abs(number.numerator) >= _TOO_BIG or number.denominator >= _TOO_BIG:
        raise _too_long(inf)
    return number.numerator if number.denominator == 1 else number


def exact(given: object, *, inf: bool = True) -> Number:
    """An int, a Fraction or ±inf. A float is its decimal or its simplest fraction, the shorter.

    >>> exact(0.1), exact(1 / 3), exact(2.0), exact(41.27368193)
    (Fraction(1, 10), Fraction(1, 3), 2, Fraction(4127368193, 100000000))
    """
    if type(given) is int and abs(given) < _TOO_BIG:
        return given
    if isinstance(given, Symbolic):
        return cast(Number, given)
    if isinstance(given, str | Decimal):
        return read_number(str(given), inf=inf)
    if isinstance(given, bool) or not isinstance(given, numbers.Real):
        raise InputError(f"{brief(given)} is not a number. Give one like 3, -0.5 or 1/3.")
    if isinstance(given, numbers.Rational):
        return _tidy(Fraction(int(given.numerator), int(given.denominator)), inf)
    number = float(given)
    if math.isnan(number):
        raise InputError("NaN is neither better nor worse than anything. Give a number.")
    if math.isinf(number):
        return number
    if getattr(given, "itemsize", 8) < 8:  # NumPy's float32 knows its own shortest decimal
        near = Fraction(number).limit_denominator(100)
        same = bool(type(given)(float(near)) == given)  # type: ignore[call-arg]
        return read_number(min([str(given), *[str(near)] * same], key=len), inf=inf)
    if number.is_integer():
        return _tidy(Fraction(repr(number)), inf)
    simplest = _simplest(number) if number > 0 else -_simplest(-number)
    typed = len(repr(number)) <= len(str(simplest))
    return _tidy(Fraction(repr(number)) if typed else simplest, inf)


def finite(given: object, where: str, read: Callable[..., Number] = exact) -> Exact:
    """An exact number that is not infinite. `where` opens the message if it is anything else."""
    try:
        number = read(given, inf=False)
    except InputError as error:
        raise type(error)(f"{where}: {error}") from None
    if isinstance(number, float):
        raise InputError(f"{where}: infinity cannot be averaged. Give a finite number.")
    return number


def _simplest(number: float) -> Fraction:
    """The first fraction on the Stern-Brocot path to a positive `number` that rounds to it."""
    middle = Fraction(number)
    a, b = ((middle + Fraction(math.nextafter(number, 0))) / 2).as_integer_ratio()
    c, d = ((middle + Fraction(math.nextafter(number, math.inf))) / 2).as_integer_ratio()
    p, q, last_p, last_q = 1, 0, 0, 1
    while True:  # share continued-fraction terms of a/b and c/d until an integer parts them
        term = a // b
        if (term + 1) * d < c:
            return Fraction((term + 1) * p + last_p, (term + 1) * q + last_q)
        p, q, last_p, last_q = term * p + last_p, term * q + last_q, p, q
        a, b, c, d = d, c - term * d, b, a - term * b


def is_number(thing: object) -> bool:
    kind: type = type(thing)
    return kind is int or kind is float or _is_real(kind)


@lru_cache(maxsize=256)  # far quicker than asking an abstract class each time
def _is_real(kind: type) -> bool:
    return issubclass(kind, numbers.Real) and not issubclass(kind, bool)


def write_number(number: Number) -> str:
    """Plain text that reads back as the same number: a decimal, where a short one is exact."""
    if isinstance(number, Fraction) and number.denominator > 1 and abs(number) < 10**9:
        millionths = number * 10**6
        if millionths.denominator == 1 and number.denominator not in (16, 32, 64):
            return format(Decimal(f"{millionths}e-6"), "f").rstrip("0")
    return str(number)


def write_probability(number: Number) -> str:
    """Halves, thirds and sixths stay fractions; tenths and hundredths are decimals."""
    tenths = isinstance(number, Fraction) and number.denominator % 5 == 0
    return write_number(number) if tenths else str(number)


def show(value: object) -> str:
    """A number, or a tuple of them, as pictures and sentences print it.

    >>> show((Fraction(-5, 2), Fraction(1, 3), math.inf))
    '(−2.5, 1/3, ∞)'
    """
    if type(value) is int and 0 <= value < 10**9:  # by far the most common
        return str(value)
    if isinstance(value, tuple):
        return "(" + ", ".join(map(show, value)) + ")"
    if isinstance(value, float):
        text = f"{value + 0.0:.6g}".replace("inf", "∞")
    elif isinstance(value, Fraction):
        text = write_number(value)
    elif is_number(value):
        text = brief(value, DIGITS + 1) if isinstance(value, int) else str(value)
    else:
        return brief(value)
    return text.replace("-", "−")
