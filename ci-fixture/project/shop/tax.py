"""Value-added tax on books."""

from decimal import Decimal

RATES = {"DE": Decimal("0.07"), "FR": Decimal("0.055")}


def rate(country: str) -> Decimal:
    return RATES.get(country, Decimal(0))


def is_taxed(country: str) -> bool:
    return country in RATES
