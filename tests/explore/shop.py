"""A small project to ask questions of."""

import json

SHOP = {
    "pyproject.toml": """
        [project]
        name = "shop"
        scripts = {shop = "shop.cli:run"}
    """,
    "shop/__init__.py": "",
    "shop/cli.py": """
        from shop.web.views import checkout


        def run():
            return checkout(None)
    """,
    "shop/core/__init__.py": "",
    "shop/core/tax.py": """
        def tax_rate(region):
            return 0.2


        def _forgotten():
            return _forgotten()


        def _only_tested():
            return 1


        def _named_in_a_string():
            return 1


        def spare():
            return "_named_in_a_string"
    """,
    "shop/core/cart.py": """
        from shop.core.tax import tax_rate as rate


        class Cart:
            def __init__(self):
                self.items = []

            def __len__(self):
                return 0

            def total(self):
                return self.discount() + rate("eu") + rate("us")

            def discount(self):
                return 0


        class GiftCart(Cart):
            def discount(self):
                return 5
    """,
    "shop/web/__init__.py": "",
    "shop/web/views.py": """
        from typing import TYPE_CHECKING

        import flask

        from shop.core.cart import Cart

        if TYPE_CHECKING:
            from shop import cli

        app = flask.Flask(__name__)


        def checkout(request):
            return Cart().total()


        def preview(basket):
            return basket.total()


        @app.route("/")
        def home():
            return sorted([], key=checkout)
    """,
    "shop/web/tax_pb2.py": "def tax_rate():\n    pass\n",
    "tests/conftest.py": """
        import pytest

        from shop.core.cart import Cart


        @pytest.fixture
        def cart():
            return Cart()
    """,
    "tests/test_shop.py": """
        from shop.core import tax
        from shop.web.views import checkout


        def test_tax_rate():
            assert tax.tax_rate("eu")


        def test_checkout():
            assert checkout(None)


        def test_length(cart):
            assert not len(cart)


        def test_private():
            assert tax._only_tested()
    """,
}
RATE = "shop/core/tax.py::tax_rate"
TOTAL = "shop/core/cart.py::Cart.total"
CHECKOUT = "shop/web/views.py::checkout"


def ask(repo, *arguments, **options):
    done = repo.gate(*arguments, "--format", "json", **options)
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout)
    assert answer["schema"] == 1
    return answer


def ids(page):
    return [item.get("symbol", item)["id"] for item in page["items"]]


def names(page):
    return [each.rpartition("::")[2] for each in ids(page)]


def paths(page):
    return [item["path"] for item in page["items"]]
