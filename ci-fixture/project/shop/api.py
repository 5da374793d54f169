"""The handlers behind the storefront."""

from decimal import Decimal

from shop.cart import Cart
from shop.tax import rate


def checkout(order: dict) -> dict:
    cart = Cart(order["country"])
    for price in order["prices"]:
        cart.add(Decimal(price))
    return {"total": str(cart.total())}


def tax_notice(country: str) -> str:
    return f"Includes {rate(country):.1%} VAT"
