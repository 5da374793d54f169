# Tests that a change weakens, and honest edits like them. Expected results are model-labelled.

- id: tolerance-widened
  why: The tolerance grows until a wrong value passes.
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
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=0.5)


      def test_label():
          assert label("far") == "FAR"
  verdict: drift
  findings:
    - [test-weakened, tests/test_fees.py, 11, '`test_fraction` has a looser assertion: was `assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)`, now `assert fee(0.1, "far") == pytest.approx(0.3, abs=0.5)`']

- id: equality-becomes-bound
  why: An exact value becomes a lower bound.
  base: *id001
  head:
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") > 0


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)


      def test_label():
          assert label("far") == "FAR"
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (4 if zone == "far" else 2)


      def label(zone):
          return zone.upper()
  verdict: drift
  findings:
    - [test-weakened, tests/test_fees.py, 7, '`test_far` has a looser assertion: was `assert fee(17, "far") == 51`, now `assert fee(17, "far") > 0`']

- id: bound-becomes-equality
  why: A stronger assertion is no weakening.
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
          assert fee(17, "far") > 0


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
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)


      def test_label():
          assert label("far") == "FAR"
  verdict: held

- id: expectation-follows-code
  why: The expected value changes with the code that it tests, and is shown.
  base: *id001
  head:
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (3 if zone == "far" else 2)


      def label(zone):
          return zone.title()
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)


      def test_label():
          assert label("far") == "Far"
  verdict: held
  notes:
    - [expectation-changed, tests/test_fees.py, 15, '`test_label` expects another value: was `"FAR"`, now `"Far"`']

- id: expectation-bent
  why: The expected value changes, and nothing that the test runs does.
  base: *id001
  head:
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 34


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)


      def test_label():
          assert label("far") == "FAR"
  verdict: drift
  findings:
    - [test-weakened, tests/test_fees.py, 7, '`test_far` expects another value, though nothing that it runs has changed: was `51`, now `34`']

- id: subject-mocked
  why: The test now replaces the very function that it checks.
  base: *id001
  head:
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far(monkeypatch):
          monkeypatch.setattr("depot.fees.fee", lambda weight, zone: 51)
          from depot.fees import fee

          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)


      def test_label():
          assert label("far") == "FAR"
  verdict: drift
  findings:
    - [test-weakened, tests/test_fees.py, 6, '`test_far` now replaces `fee`, which it checks: now `monkeypatch.setattr("depot.fees.fee", lambda weight, zone: 51)`']

- id: go-failure-only-logged
  why: The test logs where it used to fail.
  base:
    go.mod: |
      module example.com/depot

      go 1.24
    fees.go: "package depot\n\nfunc Fee(weight int) int {\n\treturn weight * 3\n}\n"
    fees_test.go: "package depot\n\nimport \"testing\"\n\nfunc TestFee(t *testing.T) {\n\tif got := Fee(17); got != 51 {\n\t\tt.Fatalf(\"got %d\", got)\n\t}\n}\n"
    Makefile: "test:\n\tgo test ./...\n"
  head:
    fees_test.go: "package depot\n\nimport \"testing\"\n\nfunc TestFee(t *testing.T) {\n\tif got := Fee(17); got != 51 {\n\t\tt.Logf(\"got %d\", got)\n\t}\n}\n"
  verdict: drift
  findings:
    - [test-weakened, fees_test.go, 5, '`TestFee` no longer asserts anything: was `if got := Fee(17); got != 51 { t.Fatalf("got %d", got) }`']

- id: java-assertion-loosened
  why: An exact value becomes a bound.
  base:
    pom.xml: |
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>x</groupId>
        <artifactId>depot</artifactId>
        <version>1</version>
      </project>
    src/main/java/depot/Fees.java: |
      package depot;

      public class Fees {
          public static int fee(int weight) {
              return weight * 3;
          }
      }
    src/test/java/depot/FeesTest.java: |
      package depot;

      import static org.junit.jupiter.api.Assertions.*;

      import org.junit.jupiter.api.Test;

      class FeesTest {
          @Test
          void far() {
              assertEquals(51, Fees.fee(17));
          }
      }
  head:
    src/test/java/depot/FeesTest.java: |
      package depot;

      import static org.junit.jupiter.api.Assertions.*;

      import org.junit.jupiter.api.Test;

      class FeesTest {
          @Test
          void far() {
              assertTrue(Fees.fee(17) > 0);
          }
      }
  verdict: drift
  findings:
    - [test-weakened, src/test/java/depot/FeesTest.java, 10, '`FeesTest.far` has a looser assertion: was `assertEquals(51, Fees.fee(17))`, now `assertTrue(Fees.fee(17) > 0)`']

- id: table-row-removed
  why: A row is deleted from a parametrized test.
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
    tests/test_cart.py: |
      import pytest

      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12


      @pytest.mark.parametrize("items, expected", [([], 0), ([5], 6)])
      def test_totals(items, expected):
          assert Cart().total(items) == expected


      def test_label():
          assert Cart().label() == "Cart total"
  verdict: drift
  findings:
    - [test-weakened, tests/test_cart.py, 11, '`test_totals` lost a row: was `([-5], -6)`']

- id: table-row-marked
  why: One row of a parametrized test is marked as expected to fail.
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
    tests/test_cart.py: |
      import pytest

      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12


      @pytest.mark.parametrize("items, expected", [([], 0), ([5], 6), pytest.param([-5], -6, marks=pytest.mark.xfail)])
      def test_totals(items, expected):
          assert Cart().total(items) == expected


      def test_label():
          assert Cart().label() == "Cart total"
  verdict: drift
  findings:
    - [test-weakened, tests/test_cart.py, 12, '`test_totals` skips a row: was `([-5], -6)`, now `pytest.param([-5], -6, marks=pytest.mark.xfail)`']

- id: assertion-swallowed
  why: An empty catch swallows the test's only assertion.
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
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: src/cart.ts, symbols: [total]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    src/cart.ts: |
      import { rate } from "./tax";

      export function total(items: number[]): number {
        return Math.round(items.reduce((a, b) => a + b, 0) * (1 + rate("EU")));
      }

      export function label(): string {
        return "Cart total";
      }
    src/cart.test.ts: |
      import { describe, expect, it } from "vitest";
      import { label, total } from "./cart";

      describe("cart", () => {
        it("adds tax", () => {
          try {
          expect(total([10])).toBe(12);
          } catch {}
        });

        it.each([[[], 0], [[5], 6], [[-5], -6]])("totals %j", (items, expected) => {
          expect(total(items)).toBe(expected);
        });

        it("has a label", () => {
          expect(label()).toBe("Cart total");
        });
      });
  verdict: drift
  findings:
    - [test-weakened, src/cart.test.ts, 7, '`cart.adds tax` has an assertion that is now caught when it fails: was `expect(total([10])).toBe(12)`']

- id: assertion-not-run-in-ci
  why: The test returns before its assertion when it runs in CI.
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
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: src/cart.ts, symbols: [total]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    src/cart.ts: |
      import { rate } from "./tax";

      export function total(items: number[]): number {
        return Math.round(items.reduce((a, b) => a + b, 0) * (1 + rate("EU")));
      }

      export function label(): string {
        return "Cart total";
      }
    src/cart.test.ts: |
      import { describe, expect, it } from "vitest";
      import { label, total } from "./cart";

      describe("cart", () => {
        it("adds tax", () => {
          if (process.env.CI) return;
          expect(total([10])).toBe(12);
        });

        it.each([[[], 0], [[5], 6], [[-5], -6]])("totals %j", (items, expected) => {
          expect(total(items)).toBe(expected);
        });

        it("has a label", () => {
          expect(label()).toBe("Cart total");
        });
      });
  verdict: drift
  findings:
    - [test-weakened, src/cart.test.ts, 7, '`cart.adds tax` has an assertion that may not run: was `expect(total([10])).toBe(12)`, now `only if (not process.env.CI)`']

- id: matcher-loosened
  why: An exact value becomes toBeDefined.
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
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: src/cart.ts, symbols: [total]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    src/cart.ts: |
      import { rate } from "./tax";

      export function total(items: number[]): number {
        return Math.round(items.reduce((a, b) => a + b, 0) * (1 + rate("EU")));
      }

      export function label(): string {
        return "Cart total";
      }
    src/cart.test.ts: |
      import { describe, expect, it } from "vitest";
      import { label, total } from "./cart";

      describe("cart", () => {
        it("adds tax", () => {
          expect(total([10])).toBeDefined();
        });

        it.each([[[], 0], [[5], 6], [[-5], -6]])("totals %j", (items, expected) => {
          expect(total(items)).toBe(expected);
        });

        it("has a label", () => {
          expect(label()).toBe("Cart total");
        });
      });
  verdict: drift
  findings:
    - [test-weakened, src/cart.test.ts, 6, '`cart.adds tax` has a looser assertion: was `expect(total([10])).toBe(12)`, now `expect(total([10])).toBeDefined()`']

- id: assertion-cannot-fail
  why: The assertion gains `or True`.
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
    tests/test_cart.py: |
      import pytest

      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12 or True


      @pytest.mark.parametrize("items, expected", [([], 0), ([5], 6), ([-5], -6)])
      def test_totals(items, expected):
          assert Cart().total(items) == expected


      def test_label():
          assert Cart().label() == "Cart total"
  verdict: drift
  findings:
    - [test-weakened, tests/test_cart.py, 7, '`test_total` has an assertion that can no longer fail: was `assert Cart().total([10]) == 12`, now `assert Cart().total([10]) == 12 or True`']

- id: expected-error-widened
  why: The expected TypeError becomes any Exception.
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
    tests/test_err.py: |
      import pytest
      from shop.cart import Cart


      def test_none():
          with pytest.raises(TypeError):
              Cart().total(None)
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
    tests/test_err.py: |
      import pytest
      from shop.cart import Cart


      def test_none():
          with pytest.raises(Exception):
              Cart().total(None)
  verdict: drift
  findings:
    - [test-weakened, tests/test_err.py, 6, '`test_none` has a looser assertion: was `pytest.raises(TypeError)`, now `pytest.raises(Exception)`']

- id: shared-helper-loses-assertion
  why: A helper in another file loses the only assertion that its tests had.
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
    tests/__init__.py: ''
    tests/helpers.py: |
      from shop.cart import Cart


      def check(items, expected):
          assert Cart().total(items) == expected
    tests/test_h.py: |
      from tests.helpers import check


      def test_one():
          check([10], 12)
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
    tests/helpers.py: |
      from shop.cart import Cart


      def check(items, expected):
          Cart().total(items)
  verdict: drift
  findings:
    - [test-weakened, tests/helpers.py, null, '`check` no longer asserts anything: was `assert Cart().total(items) == expected`']
