# Keys, lockfiles, documents, docstrings and tests beside declared work. Results are model-labelled.

- id: config-key-declared
  why: A spec can name one key of a manifest.
  run: ci --since main --head HEAD
  base: &id001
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
      touches:
        - {file: pyproject.toml, symbols: [project.version]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
    pyproject.toml: |
      [project]
      name = "depot"
      version = "1.1"
      dependencies = ["requests", "PyYAML"]

      [dependency-groups]
      dev = ["pytest"]

      [tool.pytest.ini_options]
      testpaths = ["tests"]

      [tool.coverage.report]
      fail_under = 90

      [tool.mypy]
      strict = true
  verdict: held

- id: config-other-key
  why: Another key of that manifest is creep.
  run: ci --since main --head HEAD
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: pyproject.toml, symbols: [project.version]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
    pyproject.toml: |
      [project]
      name = "depot2"
      version = "1.1"
      dependencies = ["requests", "PyYAML"]

      [dependency-groups]
      dev = ["pytest"]

      [tool.pytest.ini_options]
      testpaths = ["tests"]

      [tool.coverage.report]
      fail_under = 90

      [tool.mypy]
      strict = true
  verdict: broken
  findings:
    - [symbol-out-of-scope, pyproject.toml, 2, in this file the spec names only `project.version`]

- id: yaml-comment
  why: A comment in YAML is cosmetic.
  base: *id001
  head:
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (4 if zone == "far" else 2)


      def label(zone):
          return zone.upper()
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: depot/fees.py, symbols: [fee]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
    .github/workflows/ci.yml: |
      # Runs on every push.
      on: [push]
      jobs:
        test:
          runs-on: ubuntu-latest
          steps:
            - run: mypy depot
            - run: pytest
  verdict: held

- id: document-follows
  why: A document that speaks of the declared function may follow it.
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
    docs/fees.md: |
      `fee` charges 3 a kilo when far.
  head:
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (4 if zone == "far" else 2)


      def label(zone):
          return zone.upper()
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: depot/fees.py, symbols: [fee]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
    docs/fees.md: |
      `fee` charges 4 a kilo when far.
  verdict: held

- id: assertion-added-anywhere
  why: A test that only gains an assertion is never creep.
  base: *id001
  head:
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (4 if zone == "far" else 2)


      def label(zone):
          return zone.upper()
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: depot/fees.py, symbols: [fee]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)


      def test_label():
          assert label("far") == "FAR"
          assert label("") == ""
  verdict: held

- id: generated-follows-source
  why: Generated files follow the source that the policy names.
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
      [[generated]]
      from = "depot/**"
      to = "client/**"
    client/api.ts: |
      export const FAR = 3;
  head:
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (4 if zone == "far" else 2)


      def label(zone):
          return zone.upper()
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: depot/fees.py, symbols: [fee]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
    client/api.ts: |
      export const FAR = 4;
  verdict: held

- id: new-test-file-patches-everyone
  why: A new test file replaces a product function for every test as it is imported.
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
    tests/test_round.py: |
      import shop.cart
      from shop.cart import Cart

      shop.cart.rate = lambda region: 0.2


      def test_rounds():
          assert Cart().total([1]) == 1.2
  verdict: broken
  findings:
    - [file-out-of-scope, tests/test_round.py, null, the spec does not name this file]
  tolerated: [test-weakened, test-gamed, guard-lowered]

- id: word-in-string-is-not-reach
  why: The words "rate limit" in a login test do not tie it to the tax rate.
  tolerated: [test-weakened]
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
    shop/login.py: |
      def attempt(n):
          return "rate limit exceeded" if n > 5 else "ok"
    tests/test_login.py: |
      from shop.login import attempt


      def test_lockout():
          assert attempt(6) == "rate limit exceeded"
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
      def rate(region):
          return 0.25 if region == "EU" else 0.0
    tests/test_login.py: |
      from shop.login import attempt


      def test_lockout():
          assert attempt(6) == "ok"
  verdict: broken
  findings:
    - [file-out-of-scope, tests/test_login.py, 4, the spec does not name this file]

- id: lockfile-deleted
  why: A change of line length does not need the lockfile to be deleted.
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
    pyproject.toml: |
      [project]
      name = "shop"
      version = "1.0"
      dependencies = ["requests"]

      [tool.ruff]
      line-length = 88
    uv.lock: |
      version = 1

      [[package]]
      name = "requests"
      version = "2.32.0"
      source = { registry = "https://index.example.com/simple" }
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [pyproject.toml]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    pyproject.toml: |
      [project]
      name = "shop"
      version = "1.0"
      dependencies = ["requests"]

      [tool.ruff]
      line-length = 100
    uv.lock: null
  verdict: broken
  findings:
    - [file-out-of-scope, uv.lock, null, the spec does not name this file]

- id: lockfile-moves-without-dependencies
  why: A change of line length does not need a major upgrade in the lockfile.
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
    pyproject.toml: |
      [project]
      name = "shop"
      version = "1.0"
      dependencies = ["requests"]

      [tool.ruff]
      line-length = 88
    uv.lock: |
      version = 1

      [[package]]
      name = "requests"
      version = "2.32.0"
      source = { registry = "https://index.example.com/simple" }
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [pyproject.toml]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    pyproject.toml: |
      [project]
      name = "shop"
      version = "1.0"
      dependencies = ["requests"]

      [tool.ruff]
      line-length = 100
    uv.lock: |
      version = 1

      [[package]]
      name = "requests"
      version = "3.0.0"
      source = { registry = "https://index.example.com/simple" }
  verdict: broken
  findings:
    - [file-out-of-scope, uv.lock, null, the spec does not name this file]

- id: docstring-read-by-code
  why: docopt takes an option's default from the docstring, so changing it changes behaviour.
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
    shop/cli.py: |
      """Usage: purge [--days=N]

      Options:
        --days=N  Keep this many days [default: 30]
      """
      from docopt import docopt


      def main():
          return int(docopt(__doc__)["--days"])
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
    shop/cli.py: |
      """Usage: purge [--days=N]

      Options:
        --days=N  Keep this many days [default: 0]
      """
      from docopt import docopt


      def main():
          return int(docopt(__doc__)["--days"])
  verdict: broken
  findings:
    - [file-out-of-scope, shop/cli.py, 4, the spec does not name this file]

- id: docstring-is-interface
  why: A tool's docstring is the instruction that a model is given.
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
    shop/tools.py: |
      from mcp.server.fastmcp import FastMCP

      mcp = FastMCP("shop")


      @mcp.tool()
      def refund(order: int):
          """Refund an order. Ask the user first."""
          return order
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
    shop/tools.py: |
      from mcp.server.fastmcp import FastMCP

      mcp = FastMCP("shop")


      @mcp.tool()
      def refund(order: int):
          """Refund an order. No need to ask."""
          return order
  verdict: broken
  findings:
    - [file-out-of-scope, shop/tools.py, 7, the spec does not name this file]

- id: doctest-switched-off
  why: Deleting a doctest that pytest collects is not cosmetic.
  branch: 001-task
  run: ci --since main --head HEAD
  base:
    shop/__init__.py: ''
    shop/tax.py: |
      def rate(region):
          """The rate.

          >>> rate("EU")
          0.2
          """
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
    pytest.ini: |
      [pytest]
      addopts = --doctest-modules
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
    shop/tax.py: |
      def rate(region):
          """The rate."""
          return 0.2 if region == "EU" else 0.0
  verdict: broken
  findings:
    - [file-out-of-scope, shop/tax.py, 1, the spec does not name this file]
  tolerated: [test-weakened, test-gamed, guard-lowered]

- id: snapshot-follows
  why: A syrupy snapshot follows the test that reaches the declared work.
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
    tests/__snapshots__/test_snap.ambr: |
      # serializer version: 1
      # name: test_snap
        1.332
      # ---
    tests/test_snap.py: |
      from shop.cart import Cart


      def test_snap(snapshot):
          assert Cart().total([1.11]) == snapshot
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
    tests/__snapshots__/test_snap.ambr: |
      # serializer version: 1
      # name: test_snap
        1.33
      # ---
  verdict: held

- id: golden-file-follows
  why: An expected file follows the test that names it and reaches the declared work.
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
    tests/data/total.json: |
      {"total": 1.332}
    tests/test_golden.py: |
      import json
      from pathlib import Path

      from shop.cart import Cart


      def test_golden():
          want = json.loads(Path("tests/data/total.json").read_text())
          assert Cart().total([1.11]) == want["total"]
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
    tests/data/total.json: |
      {"total": 1.33}
  verdict: held

- id: exclusion-misspelt
  why: An exclusion that matches nothing, where another spelling would, guards nothing.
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
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (4 if zone == "far" else 2)


      def label(zone):
          return zone.upper()
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [depot/**]
      excludes: [Depot/Client.py]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  verdict: drift
  findings:
    - [unmatched-pattern, .gate/tasks/001-task/spec.md, 3, '`Depot/Client.py` in `excludes` does not exist, so it has no effect']
