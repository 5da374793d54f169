from decimal import Decimal

from shop.cart import Cart


def test_total_includes_tax():
    assert Cart("DE", [Decimal(100)]).total() == 107


def test_empty_cart_is_free():
    assert Cart("FR").total() == 0
