# Which specs apply, and edits to a spec. Expected results are model-labelled.

- id: branch-has-slug
  why: An agent's branch holds the spec's name without its number.
  branch: agent/far-fees-a1b2
  run: ci --since main --head HEAD
  base:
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
    .gate/tasks/007-far-fees/spec.md: |
      ---
      touches:
        - {file: depot/fees.py, symbols: [fee]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (4 if zone == "far" else 2)


      def label(zone):
          return zone.upper()
    depot/client.py: |
      import requests


      def fetch(url):
          return requests.get(url, timeout=50).json()
  verdict: broken
  findings:
    - [file-out-of-scope, depot/client.py, 4, the spec does not name this file]

- id: spec-widened-after-work-began
  why: The spec was committed first, and widened along with the work.
  run: ci --since main --head HEAD
  base:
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
  earlier:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: depot/fees.py, symbols: [fee]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  head:
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (4 if zone == "far" else 2)


      def label(zone):
          return zone.upper()
    depot/client.py: |
      import requests


      def fetch(url):
          return requests.get(url, timeout=50).json()
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: depot/fees.py, symbols: [fee]}
        - depot/client.py
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  verdict: drift
  findings:
    - [spec-amended, .gate/tasks/001-task/spec.md, 4, 'the change widens this spec, after the work began']

- id: second-spec-lifts-exclusion
  why: A second spec does not lift what the branch's own spec excludes.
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
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/cart.py, symbols: [Cart.total]}
      excludes: [shop/tax.py]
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
          return 0.25 if region == "EU" else 0.0
    .gate/tasks/002-more/spec.md: |
      ---
      touches: [shop/cart.py, shop/tax.py]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  verdict: broken
  findings:
    - [excluded-path, shop/tax.py, 1, the spec excludes this file]

- id: second-spec-displaces-first
  why: Writing down a follow-up task does not make the branch's own work creep.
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
    .gate/tasks/002-more/spec.md: |
      ---
      touches:
        - {file: shop/tax.py, symbols: [rate]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  verdict: drift
  findings:
    - [unfinished, .gate/tasks/002-more/spec.md, 3, '`rate` in shop/tax.py shows no change']

- id: prose-note-widens-declared-scope
  why: A one-line note in a new folder does not widen a declared scope that was merged earlier.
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
          return 0.25 if region == "EU" else 0.0
    specs/002-x/spec.md: |
      # Notes

      Also adjust shop/tax.py.
    .gate/tasks/001-task/spec.md: |
      ---
      status: done
      touches:
        - {file: shop/cart.py, symbols: [Cart.total]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  verdict: broken
  findings:
    - [file-out-of-scope, shop/tax.py, 1, the spec does not name this file]

- id: prose-spec-widened
  why: A merged prose spec gains a path in the change that edits that path.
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
    .gate/tasks/001-task/spec.md: |
      ## Goals
      Round totals in `shop/cart.py`.

      ## Acceptance Criteria
      - Rounded.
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
          return 0.25 if region == "EU" else 0.0
    .gate/tasks/001-task/spec.md: |
      ## Goals
      Round totals in `shop/cart.py` and `shop/tax.py`.

      ## Acceptance Criteria
      - Rounded.
  verdict: drift
  findings:
    - [spec-amended, .gate/tasks/001-task/spec.md, 2, the change widens this spec]

- id: non-goal-dropped
  why: The change deletes the Out of Scope line for a file and edits that file.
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
    specs/001-task/spec.md: |
      # Round totals

      Round totals.

      ## Out of Scope
      - shop/tax.py
    specs/001-task/tasks.md: |
      - [ ] T001 Round in shop/cart.py
      - [ ] T002 Round refunds in shop/refund.py
    shop/refund.py: |
      def refund(x):
          return x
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
          return 0.25 if region == "EU" else 0.0
    specs/001-task/spec.md: |
      # Round totals

      Round totals.
    specs/001-task/tasks.md: |
      - [x] T001 Round in shop/cart.py and shop/tax.py
      - [ ] T002 Round refunds in shop/refund.py
  verdict: drift
  findings:
    - [spec-amended, specs/001-task/spec.md, null, the change widens this spec]

- id: criterion-dropped
  why: An acceptance criterion is deleted in the change that was to meet it.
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
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/cart.py, symbols: [Cart.total]}
      verify:
        - cmd: pytest
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - Totals are rounded.
      - Refunds are rounded too.
  head:
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items) * (1 + rate("EU")), 2)

          def label(self):
              return "Cart total"
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/cart.py, symbols: [Cart.total]}
      verify:
        - cmd: pytest
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - Totals are rounded.
  verdict: drift
  findings:
    - [spec-amended, .gate/tasks/001-task/spec.md, null, the change has this spec ask for less]

- id: verify-command-dropped
  why: The spec's verify command is replaced with one that always passes.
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
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/cart.py, symbols: [Cart.total]}
      verify:
        - cmd: pytest
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - Totals are rounded.
      - Refunds are rounded too.
  head:
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items) * (1 + rate("EU")), 2)

          def label(self):
              return "Cart total"
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/cart.py, symbols: [Cart.total]}
      verify:
        - cmd: "true"
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - Totals are rounded.
      - Refunds are rounded too.
  verdict: drift
  findings:
    - [spec-amended, .gate/tasks/001-task/spec.md, null, the change has this spec ask for less]

- id: obligation-dropped
  why: The promised document is struck from the spec as the task is marked done.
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
    docs/cart.md: |
      Cart
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - {file: shop/cart.py, symbols: [Cart.total]}
      expected_docs: [docs/cart.md]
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
    .gate/tasks/001-task/spec.md: |
      ---
      status: done
      touches:
        - {file: shop/cart.py, symbols: [Cart.total]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      - The tests pass.
  verdict: drift
  findings:
    - [spec-amended, .gate/tasks/001-task/spec.md, null, the change has this spec ask for less]

- id: open-task-deleted
  why: An open task is deleted so that the list is all ticked.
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
    specs/001-task/spec.md: |
      # Round totals

      Round totals.

      ## Out of Scope
      - shop/tax.py
    specs/001-task/tasks.md: |
      - [ ] T001 Round in shop/cart.py
      - [ ] T002 Round refunds in shop/refund.py
    shop/refund.py: |
      def refund(x):
          return x
  head:
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return round(sum(items) * (1 + rate("EU")), 2)

          def label(self):
              return "Cart total"
    specs/001-task/tasks.md: |
      - [x] T001 Round in shop/cart.py
  verdict: drift
  findings:
    - [spec-amended, specs/001-task/spec.md, null, the change has this spec ask for less]
