- id: route-moved
  why: A route's prefix changes, and the front end still asks for the old one.
  base:
    app/__init__.py: ''
    app/items.py: |
      from fastapi import APIRouter

      router = APIRouter(prefix="/items")


      @router.get("/{id}")
      def read(id: int):
          return {"id": id}
    app/main.py: |
      from fastapi import FastAPI

      from app import items

      app = FastAPI()
      app.include_router(items.router, prefix="/api")
    web/package.json: |
      {}
    web/items.ts: |
      export const item = (id: number) => fetch(`/api/items/${id}`);
  head:
    app/items.py: |
      from fastapi import APIRouter

      router = APIRouter(prefix="/goods")


      @router.get("/{id}")
      def read(id: int):
          return {"id": id}
  verdict: drift
  findings:
    - [route-gone, web/items.ts, 1, 'the route `GET /api/items/{id}` is now `GET /api/goods/{id}`']

- id: test-through-http-follows
  why: A test that reaches the declared method through a Flask route must follow it.
  branch: 001-task
  run: ci --since main --head HEAD
  base:
    shop/__init__.py: ''
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"
    tests/test_cart.py: |
      import pytest

      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12


      @pytest.mark.parametrize("items, expected", [([], 0), ([5], 6), ([-5], -6)])
      def test_totals(items, expected):
          assert Cart().total(items) == expected


      def test_label():
          assert Cart().label() == "Cart total"
    shop/app.py: |
      from flask import Flask
      from shop.cart import Cart

      app = Flask(__name__)


      @app.get("/price")
      def price():
          return {"sum": Cart().total([1.11])}
    tests/test_api.py: |
      from shop.app import app


      def test_price():
          assert app.test_client().get("/price").json == {"sum": 1.332}
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/cart.py, symbols: [Cart.total]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items) * (1 + rate("EU")), 2)

          def label(self):
              return "Cart total"
    tests/test_api.py: |
      from shop.app import app


      def test_price():
          assert app.test_client().get("/price").json == {"sum": 1.33}
  verdict: held
