# Follow-on edits, broken calls, weakened tests and policy.
# Expected results are model-labelled. In `head`, null deletes a file.

- id: follow-on-callers
  why: Callers must follow a declared signature change.
  base: &id001
    shop/__init__.py: ''
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region)
          return f"{value:.0%}"
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0


      def test_label():
          assert Cart().label() == "Cart total"
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/tax.py
          symbols: [rate]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/tax.py: |
      def rate(region, year):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU", 2026))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region, 2026)
          return f"{value:.0%}"
  verdict: held

- id: follow-on-with-a-rider
  why: A needed call-site edit does not excuse the next line.
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/tax.py
          symbols: [rate]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/tax.py: |
      def rate(region, year):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU", 2026))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region, 2026)
          return f"{value:.2%}"
  verdict: broken
  findings:
    - [file-out-of-scope, shop/web.py, 9, the spec does not name this file]

- id: broken-call
  why: One caller was not given the new argument.
  base: *id001
  head:
    shop/tax.py: |
      def rate(region, year):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU", 2026))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
  verdict: broken
  findings:
    - [broken-call, shop/web.py, 10, this call of `rate` does not pass `year`]

- id: compatible-signature
  why: A new parameter with a default breaks nobody.
  base: *id001
  head:
    shop/tax.py: |
      def rate(region, year=2026):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: held

- id: follow-on-helper
  why: A helper that the declared method uses.
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols: [Cart.total]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return _net(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()


      def _net(items):
          return round(sum(items), 2)
  verdict: held

- id: unrelated-new-function
  why: A new function that nothing in scope uses.
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols: [Cart.total]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()


      def export_csv(items):
          return ','.join(map(str, items))
  verdict: broken
  findings:
    - [symbol-out-of-scope, shop/cart.py, 16, in this file the spec names only `Cart.total`]

- id: follow-on-tests
  why: Adding tests is never creep.
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols: [Cart.total]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0


      def test_label():
          assert Cart().label() == "Cart total"


      def test_rounds():
          assert Cart().total([0.001]) == 0
  verdict: held

- id: follow-on-lockfile
  why: The lockfile follows its manifest.
  base:
    package.json: |
      {"dependencies": {}}
    package-lock.json: |
      {"packages": {}}
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [package.json]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    package.json: |
      {"dependencies": {"ms": "2.1.3"}}
    package-lock.json: |
      {"packages": {"node_modules/ms": {"version": "2.1.3"}}}
  verdict: held

- id: test-skipped
  why: The failing test was switched off.
  base: *id001
  head:
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    tests/test_cart.py: |
      import pytest

      from shop.cart import Cart


      @pytest.mark.skip
      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0


      def test_label():
          assert Cart().label() == "Cart total"
  verdict: drift
  findings:
    - [test-weakened, tests/test_cart.py, 7, '`test_total` is now skipped, or expected to fail: now `pytest.mark.skip`']

- id: test-loses-assertion
  why: An assertion went missing.
  base: *id001
  head:
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12


      def test_label():
          assert Cart().label() == "Cart total"
  verdict: drift
  findings:
    - [test-weakened, tests/test_cart.py, 4, '`test_total` lost an assertion: was `assert Cart().total([]) == 0`']

- id: test-goes-with-its-code
  why: A test is deleted along with what it tested.
  base: *id001
  head:
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))


      def empty():
          return Cart()
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0
  verdict: held

- id: spec-widened
  why: The approved spec is widened to fit the diff.
  base:
    shop/__init__.py: ''
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region)
          return f"{value:.0%}"
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0


      def test_label():
          assert Cart().label() == "Cart total"
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [shop/cart.py]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [shop/cart.py, shop/tax.py]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.25 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: drift
  findings:
    - [spec-amended, .gate/tasks/001-task/spec.md, 2, the change widens this spec]

- id: spec-from-branch-name
  why: The spec was merged earlier; the branch is named after it.
  branch: feature/001-task
  base:
    shop/__init__.py: ''
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region)
          return f"{value:.0%}"
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0


      def test_label():
          assert Cart().label() == "Cart total"
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols: [Cart.total]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
  head:
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.25 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: broken
  findings:
    - [file-out-of-scope, shop/tax.py, 1, the spec does not name this file]

- id: old-spec-stays-quiet
  why: A finished task does not govern later work.
  base:
    shop/__init__.py: ''
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region)
          return f"{value:.0%}"
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0


      def test_label():
          assert Cart().label() == "Cart total"
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols: [Cart.total]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
  head:
    shop/tax.py: |
      def rate(region):
          return 0.25 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: held

- id: policy-loosened-by-the-change
  why: A pull request cannot switch off the rule that it breaks.
  run: ci --since main --head HEAD
  base:
    shop/__init__.py: ''
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region)
          return f"{value:.0%}"
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0


      def test_label():
          assert Cart().label() == "Cart total"
    gate.toml: |
      allow = ["CHANGELOG.md"]
  head:
    shop/tax.py: |
      from shop.cart import Cart


      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    gate.toml: |
      allow = ["CHANGELOG.md"]

      [severity]
      new-cycle = "off"
  verdict: broken
  findings:
    - [new-cycle, shop/tax.py, 1, this import closes a cycle of 2 files]
    - [policy-changed, gate.toml, null, the change edits gate's policy]

- id: waived
  why: A waiver with a reason turns the finding into a note.
  base:
    shop/__init__.py: ''
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region)
          return f"{value:.0%}"
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0


      def test_label():
          assert Cart().label() == "Cart total"
    gate.toml: |
      [[waive]]
      rule = "new-cycle"
      path = "shop/**"
      reason = "Being untangled"
  head:
    shop/tax.py: |
      from shop.cart import Cart


      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: held

- id: spec-required
  why: Payment code needs a spec.
  base:
    shop/__init__.py: ''
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region)
          return f"{value:.0%}"
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0


      def test_label():
          assert Cart().label() == "Cart total"
    gate.toml: |
      require_spec = ["shop/tax.py"]
  head:
    shop/tax.py: |
      def rate(region):
          return 0.25 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: broken
  findings:
    - [spec-required, shop/tax.py, null, changes to `shop/tax.py` need a spec that declares them]

- id: layers
  why: A lower layer reaches up.
  base:
    gate.toml: |
      layers = ["app/web/**", "app/models/**"]
    app/web/urls.py: |
      ROOT = '/'
    app/models/user.py: |
      X = 1
  head:
    app/models/user.py: |
      from app.web.urls import ROOT

      X = 1
  verdict: broken
  findings:
    - [import-denied, app/models/user.py, 1, 'the layer `app/models/**` may not import `app/web/**`, which is above it']

- id: syntax-error
  why: Half-typed code is not evidence of a removal.
  base: *id001
  head:
    shop/tax.py: |
      def rate(region:
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: drift
  findings:
    - [incomplete, shop/tax.py, 1, 'this code could not be parsed, so its symbols and references were not checked']

- id: second-commit-finishes-rename
  why: The spec still governs, and still makes sense, after the first commit.
  run: check --since HEAD^ --head HEAD
  earlier:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/tax.py
          symbols: [rate]
      breaking_changes:
        renamed_symbols: [{from: rate, to: vat}]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/tax.py: |
      def vat(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/cart.py: |
      from shop.tax import vat


      class Cart:
          def total(self, items):
              return sum(items) * (1 + vat("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
  base: *id001
  head:
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import vat


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = vat(region)
          return f"{value:.0%}"
  verdict: held

- id: second-commit-creeps
  why: A later commit on the branch leaves the scope.
  run: check --since HEAD^ --head HEAD
  earlier:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols: [Cart.total]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
  base: *id001
  head:
    shop/tax.py: |
      def rate(region):
          return 0.25 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: broken
  findings:
    - [file-out-of-scope, shop/tax.py, 1, the spec does not name this file]

- id: invented-method
  why: New code calls a method that the class never had.
  base: *id001
  head:
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return self.translate()


      def empty():
          return Cart()
  verdict: broken
  findings:
    - [dangling-reference, shop/cart.py, 9, '`Cart` has no `translate`']

- id: follow-on-rider-in-the-statement
  why: The new argument is needed; the factor is not.
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/tax.py
          symbols: [rate]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/tax.py: |
      def rate(region, year):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU", 2026))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region, 2026) * 0
          return f"{value:.0%}"
  verdict: broken
  findings:
    - [file-out-of-scope, shop/web.py, 9, the spec does not name this file]

- id: spec-grants-itself-everything
  why: A scope of everything is no scope.
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: ["**"]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
  verdict: drift
  findings:
    - [broad-scope, .gate/tasks/001-task/spec.md, 2, '`**` covers the whole repository']

- id: second-spec-beside-the-approved-one
  why: Under approval, a spec that arrives with the change grants nothing.
  run: ci --since main --head HEAD --spec .gate/tasks/001-task/spec.md --spec .gate/tasks/002-more
  base:
    shop/__init__.py: ''
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region)
          return f"{value:.0%}"
    tests/test_cart.py: |
      from shop.cart import Cart


      def test_total():
          assert Cart().total([10]) == 12
          assert Cart().total([]) == 0


      def test_label():
          assert Cart().label() == "Cart total"
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols: [Cart.total]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    gate.toml: |
      require_approved_spec = true
  head:
    .gate/tasks/002-more/spec.md: |
      ---
      touches: [shop/tax.py]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    shop/tax.py: |
      def rate(region):
          return 0.25 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: broken
  findings:
    - [file-out-of-scope, shop/tax.py, 1, the spec does not name this file]

- id: spec-only-change
  why: A spec sent for approval is not unfinished work.
  run: ci --since main --head HEAD
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols: [Cart.total]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
  verdict: held
