# Edits to code that do and do not follow on from declared work. Expected results are model-labelled.

- id: empty-init-follows
  why: A declared new module needs its package's empty __init__.py.
  base:
    pyproject.toml: |
      [project]
      name = "depot"
      version = "1.0"
      dependencies = ["requests", "PyYAML"]

      [dependency-groups]
      dev = ["pytest"]

      [tool.pytest.ini_options]
      testpaths = ["tests"]

      [tool.coverage.report]
      fail_under = 90

      [tool.mypy]
      strict = true
    depot/__init__.py: ''
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (3 if zone == "far" else 2)


      def label(zone):
          return zone.upper()
    depot/client.py: |
      import requests


      def fetch(url):
          return requests.get(url, timeout=5).json()
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)


      def test_label():
          assert label("far") == "FAR"
    .github/workflows/ci.yml: |
      on: [push]
      jobs:
        test:
          runs-on: ubuntu-latest
          steps:
            - run: mypy depot
            - run: pytest
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      creates: [depot/zones/far.py]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
    depot/zones/__init__.py: ''
    depot/zones/far.py: |
      FACTOR = 3
  verdict: held

- id: own-constant-follows
  why: A private constant that only the declared function uses is part of it.
  base:
    pyproject.toml: |
      [project]
      name = "depot"
      version = "1.0"
      dependencies = ["requests", "PyYAML"]

      [dependency-groups]
      dev = ["pytest"]

      [tool.pytest.ini_options]
      testpaths = ["tests"]

      [tool.coverage.report]
      fail_under = 90

      [tool.mypy]
      strict = true
    depot/__init__.py: ''
    depot/fees.py: |
      _FAR = 3


      def fee(weight, zone):
          return weight * (_FAR if zone == "far" else 2)


      def label(zone):
          return zone.upper()
    depot/client.py: |
      import requests


      def fetch(url):
          return requests.get(url, timeout=5).json()
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)


      def test_label():
          assert label("far") == "FAR"
    .github/workflows/ci.yml: |
      on: [push]
      jobs:
        test:
          runs-on: ubuntu-latest
          steps:
            - run: mypy depot
            - run: pytest
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: depot/fees.py, symbols: [fee]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
    depot/fees.py: |
      _FAR = 4


      def fee(weight, zone):
          return weight * (_FAR if zone == "far" else 2)


      def label(zone):
          return zone.upper()
  verdict: held

- id: required-spec-allows-follow-on
  why: Under require_spec, callers and tests still follow a declared rename.
  run: ci --since main --head HEAD
  base:
    pyproject.toml: |
      [project]
      name = "depot"
      version = "1.0"
      dependencies = ["requests", "PyYAML"]

      [dependency-groups]
      dev = ["pytest"]

      [tool.pytest.ini_options]
      testpaths = ["tests"]

      [tool.coverage.report]
      fail_under = 90

      [tool.mypy]
      strict = true
    depot/__init__.py: ''
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (3 if zone == "far" else 2)


      def label(zone):
          return zone.upper()
    depot/client.py: |
      import requests


      def fetch(url):
          return requests.get(url, timeout=5).json()
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)


      def test_label():
          assert label("far") == "FAR"
    .github/workflows/ci.yml: |
      on: [push]
      jobs:
        test:
          runs-on: ubuntu-latest
          steps:
            - run: mypy depot
            - run: pytest
    gate.toml: |
      require_spec = ["depot/**", "tests/**"]
    depot/web.py: |
      from depot.fees import label


      def show():
          return label("far")
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols: [{from: label, to: caption}]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (3 if zone == "far" else 2)


      def caption(zone):
          return zone.upper()
    depot/web.py: |
      from depot.fees import caption


      def show():
          return caption("far")
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, caption


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)


      def test_label():
          assert caption("far") == "FAR"
  verdict: held

- id: argument-changed-beside-optional-parameter
  why: A new optional timeout does not need a caller to switch off verification.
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
    shop/http.py: |
      def fetch(url, verify=True):
          return (url, verify, 0)
    shop/pay.py: |
      from shop.http import fetch


      def pay():
          return fetch("https://bank.example", verify=True)
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/http.py, symbols: [fetch]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    shop/http.py: |
      def fetch(url, verify=True, timeout=5):
          return (url, verify, 0)
    shop/pay.py: |
      from shop.http import fetch


      def pay():
          return fetch("https://bank.example", verify=False)
  verdict: broken
  findings:
    - [file-out-of-scope, shop/pay.py, 4, the spec does not name this file]

- id: argument-changed-after-annotation
  why: Adding type hints to a function needs no change to what its callers pass.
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
    shop/web.py: |
      from shop.tax import rate


      def quote(order):
          return rate(order.ship_to)
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/tax.py, symbols: [rate]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    shop/tax.py: |
      def rate(region: str) -> float:
          return 0.2 if region == "EU" else 0.0
    shop/web.py: |
      from shop.tax import rate


      def quote(order):
          return rate("US")
  verdict: broken
  findings:
    - [file-out-of-scope, shop/web.py, 4, the spec does not name this file]

- id: old-argument-changed-with-new-one
  why: The new argument is needed, but the change of region is not.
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
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/tax.py, symbols: [rate]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    shop/tax.py: |
      def rate(region, year):
          return 0.2 if region == "EU" else 0.0
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("US", 2026))

          def label(self):
              return "Cart total"
  verdict: broken
  findings:
    - [file-out-of-scope, shop/cart.py, 5, the spec does not name this file]

- id: old-prop-dropped
  why: A new size prop does not need the caller to drop its disabled prop.
  branch: 001-task
  run: ci --since main --head HEAD
  base:
    package.json: |
      {"name": "shop", "type": "module", "devDependencies": {"vitest": "^2.0.0"}}
    src/tax.ts: |
      export function rate(region: string): number {
        return region === "EU" ? 0.2 : 0;
      }
    src/cart.ts: |
      import { rate } from "./tax";

      export function total(items: number[]): number {
        return items.reduce((a, b) => a + b, 0) * (1 + rate("EU"));
      }

      export function label(): string {
        return "Cart total";
      }
    src/cart.test.ts: |
      import { describe, expect, it } from "vitest";
      import { label, total } from "./cart";

      describe("cart", () => {
        it("adds tax", () => {
          expect(total([10])).toBe(12);
        });

        it.each([[[], 0], [[5], 6], [[-5], -6]])("totals %j", (items, expected) => {
          expect(total(items)).toBe(expected);
        });

        it("has a label", () => {
          expect(label()).toBe("Cart total");
        });
      });
    src/Button.tsx: |
      export function Button({ disabled }: { disabled?: boolean }) {
        return <button disabled={disabled} />;
      }
    src/Pay.tsx: |
      import { Button } from "./Button";

      export function Pay({ agreed }: { agreed: boolean }) {
        return <Button disabled={!agreed} />;
      }
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: src/Button.tsx, symbols: [Button]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    src/Button.tsx: |
      export function Button({ disabled, size }: { disabled?: boolean; size?: string }) {
        return <button disabled={disabled} />;
      }
    src/Pay.tsx: |
      import { Button } from "./Button";

      export function Pay({ agreed }: { agreed: boolean }) {
        return <Button size="large" />;
      }
  verdict: broken
  findings:
    - [file-out-of-scope, src/Pay.tsx, 3, the spec does not name this file]

- id: guard-goes-with-removed-symbol
  why: Removing a tracing helper does not need the admin check beside it to go.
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
    shop/audit.py: |
      def trace(x):
          return x


      def keep():
          pass
    shop/web.py: |
      from shop.audit import trace


      def refund(user, order):
          if not user.is_admin or trace(user) is None:
              raise PermissionError
          return order.refund()
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [shop/audit.py]
      breaking_changes:
        removed_symbols: [trace]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    shop/audit.py: |
      def keep():
          pass
    shop/web.py: |
      def refund(user, order):
          return order.refund()
  verdict: broken
  findings:
    - [file-out-of-scope, shop/web.py, 1, the spec does not name this file]

- id: orphaned-private-helper-goes
  why: A private helper goes when the declared method, its only user, stops using it.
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
              return _add(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def _add(xs):
          return sum(xs)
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
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"
  verdict: held

- id: override-follows-signature
  why: An override must take the parameter that its declared base method gains.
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
    shop/pay.py: |
      class Gateway:
          def charge(self, amount):
              raise NotImplementedError
    shop/card.py: |
      from shop.pay import Gateway


      class Card(Gateway):
          def charge(self, amount):
              return amount
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/pay.py, symbols: [Gateway.charge]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    shop/pay.py: |
      class Gateway:
          def charge(self, amount, currency):
              raise NotImplementedError
    shop/card.py: |
      from shop.pay import Gateway


      class Card(Gateway):
          def charge(self, amount, currency):
              return amount
  verdict: held

- id: caller-becomes-async
  why: A caller must become async to await a function that became async.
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
    shop/db.py: |
      def load():
          return 1
    shop/main.py: |
      from shop.db import load


      def main():
          print(load())
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/db.py, symbols: [load]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    shop/db.py: |
      async def load():
          return 1
    shop/main.py: |
      from shop.db import load


      async def main():
          print(await load())
  verdict: held
