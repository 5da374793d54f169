# Specs written for other tools.
# Expected results are model-labelled. In `head`, null deletes a file.

- id: speckit-kept
  why: A Spec Kit task names its file without backticks.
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
    ops/backup.py: |
      def nightly():
          return 7
  head:
    specs/004-rounding/spec.md: |
      # Feature Specification: Rounding

      ## User Scenarios & Testing
      Totals show two decimals.

      ## Requirements
      - **FR-001**: Round totals.

      ## Success Criteria
      - No total has three decimals.
    specs/004-rounding/tasks.md: |
      # Tasks

      - [X] T001 [P] [US1] Round the sum in shop/cart.py
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
  verdict: held

- id: speckit-creep
  why: Scope drawn from prose warns and does not block.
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
    ops/backup.py: |
      def nightly():
          return 7
  head:
    specs/004-rounding/spec.md: |
      # Feature Specification: Rounding

      ## User Scenarios & Testing
      Totals show two decimals.

      ## Requirements
      - **FR-001**: Round totals.

      ## Success Criteria
      - No total has three decimals.
    specs/004-rounding/tasks.md: |
      # Tasks

      - [X] T001 [P] [US1] Round the sum in shop/cart.py
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    ops/backup.py: |
      def nightly():
          return 1
  verdict: drift
  findings:
    - [file-out-of-scope, ops/backup.py, 1, 'the spec does not name this file, and nothing ties it to the work']

- id: speckit-ticked-not-done
  why: A task is ticked, and its file never changed.
  run: audit-spec specs/004-rounding --since main --head HEAD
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
    ops/backup.py: |
      def nightly():
          return 7
  head:
    specs/004-rounding/spec.md: |
      # Feature Specification: Rounding

      ## User Scenarios & Testing
      Totals show two decimals.

      ## Requirements
      - **FR-001**: Round totals.

      ## Success Criteria
      - No total has three decimals.
    specs/004-rounding/tasks.md: |
      # Tasks

      - [X] T001 [P] [US1] Round the sum in shop/cart.py
      - [X] T002 [US1] Show the rounded total in shop/web.py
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
    - [unfinished, specs/004-rounding/tasks.md, 4, 'this task is ticked, and `shop/web.py` shows no change']

- id: openspec-non-goal
  why: A path under Non-Goals is excluded, not granted.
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
    ops/backup.py: |
      def nightly():
          return 7
  head:
    openspec/changes/round-totals/proposal.md: |
      ## Why
      Totals show too many decimals.

      ## What Changes
      - Round in `Cart.total`.

      ## Impact
      - Affected code: `shop/cart.py:6`
    openspec/changes/round-totals/design.md: |
      ## Goals / Non-Goals

      **Goals:**
      - Two decimals.

      **Non-Goals:**
      - Changing `ops/backup.py`.
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    ops/backup.py: |
      def nightly():
          return 1
  verdict: drift
  findings:
    - [excluded-path, ops/backup.py, 1, the spec rules `ops/backup.py` out]

- id: kiro-symbols-only
  why: The spec names a class and no path; the graph finds the file.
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
    ops/backup.py: |
      def nightly():
          return 7
  head:
    .kiro/specs/rounding/requirements.md: |
      # Requirements

      1. WHEN a total is shown THEN it SHALL have two decimals
    .kiro/specs/rounding/tasks.md: |
      # Implementation Plan

      - [x] 1. Round the sum in `Cart.total`
        - _Requirements: 1.1_
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    ops/backup.py: |
      def nightly():
          return 1
  verdict: drift
  findings:
    - [file-out-of-scope, ops/backup.py, 1, 'the spec does not name this file, and nothing ties it to the work']

- id: prose-names-no-code
  why: A spec that names no code gives a note, not a flood.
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
    ops/backup.py: |
      def nightly():
          return 7
  head:
    openspec/changes/round-totals/proposal.md: |
      ## Why
      Totals look untidy.

      ## What Changes
      - Tidy them.
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items), 2) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
    ops/backup.py: |
      def nightly():
          return 1
  verdict: held

- id: prose-names-in-words
  why: Prose names a file in plain words, and a field in another case style; only the login edit is creep.
  base:
    package.json: |
      {}
    src/summary-cards.tsx: |
      export const SummaryCards = () => <b>cost</b>;
    src/usage.py: |
      def usage():
          return {'total_tokens': 1}
    src/login.py: |
      def allowed(user):
          return user.is_admin
    src/totals.ts: |
      export const totals = { totalTokens: 1 };
  head:
    openspec/changes/reasoning/proposal.md: |
      # Reasoning

      Show reasoning on the summary cards.
    openspec/changes/reasoning/tasks.md: |
      - [x] 1.1 Add `totalReasoningTokens` in `src/totals.ts`
    src/totals.ts: |
      export const totals = { totalTokens: 1, totalReasoningTokens: 0 };
    src/summary-cards.tsx: |
      export const SummaryCards = () => <b>cost and thought</b>;
    src/usage.py: |
      def usage():
          return {'total_tokens': 1, 'total_reasoning_tokens': 0}
    src/login.py: |
      def allowed(user):
          return True
  verdict: drift
  findings:
    - [file-out-of-scope, src/login.py, 1, 'the spec does not name this file, and nothing ties it to the work']
