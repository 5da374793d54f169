"""What a customer is about to buy."""

from dataclasses import dataclass, field
from decimal import Decimal

from shop.tax import rate


@dataclass
class Cart:
    country: str
    prices: list[Decimal] = field(default_factory=list)

    def add(self, price: Decimal) -> None:
        self.prices.append(price)

    def total(self) -> Decimal:
        net = sum(self.prices, Decimal(0))
        return round(net * (1 + rate(self.country)), 2)
