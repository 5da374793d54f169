# Cycles, dangling references, scope and spec checks in Python and TypeScript.
# Expected results are model-labelled. In `head`, null deletes a file.

- id: plain-edit
  why: With no spec, an ordinary edit passes.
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

- id: cycle-two-files
  why: The added import closes a cycle.
  base: *id001
  head:
    shop/tax.py: |
      from shop.cart import Cart


      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: broken
  findings:
    - [new-cycle, shop/tax.py, 1, this import closes a cycle of 2 files]

- id: cycle-through-untouched-files
  why: The cycle runs through files that the change never touches.
  base:
    a.py: |
      import b
    b.py: |
      import c
    c.py: |
      import d
    d.py: |
      X = 1
  head:
    d.py: |
      import a

      X = 1
  verdict: broken
  findings:
    - [new-cycle, d.py, 1, this import closes a cycle of 4 files]

- id: cycle-type-checking
  why: An import for annotations only does not load.
  base: *id001
  head:
    shop/tax.py: |
      from typing import TYPE_CHECKING

      if TYPE_CHECKING:
          from shop.cart import Cart


      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: held

- id: cycle-deferred
  why: An import inside a function is the usual way to break a cycle.
  base: *id001
  head:
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1


      def sample():
          from shop.cart import Cart

          return Cart()
  verdict: held

- id: cycle-already-there
  why: An old cycle is not this change's fault.
  base:
    p/__init__.py: ''
    p/a.py: |
      import p.b


      def f():
          return 1
    p/b.py: |
      import p.a


      def g():
          total = 2
          return total + 40
  head:
    p/a.py: |
      import p.b


      def f():
          return 3
  verdict: held

- id: cycle-already-there-renamed
  why: Renaming a member of an old cycle does not make it new.
  base:
    p/__init__.py: ''
    p/a.py: |
      import p.b


      def f():
          return 1
    p/b.py: |
      import p.a


      def g():
          total = 2
          return total + 40
  head:
    p/b.py: null
    p/c.py: |
      import p.a


      def g():
          total = 2
          return total + 40
    p/a.py: |
      import p.c


      def f():
          return 1
  verdict: held

- id: cycle-same-leaf-name
  why: Two modules share a leaf name; there is no cycle.
  base:
    x/__init__.py: ''
    y/__init__.py: ''
    x/log.py: |
      class Logger: ...
    y/log.py: |
      class Logger: ...
    x/app.py: |
      from y.log import Logger
  head:
    x/log.py: |
      import x.app


      class Logger: ...
  verdict: held

- id: cycle-ts-alias
  why: The cycle closes through a tsconfig alias.
  base: &id002
    tsconfig.json: |
      {"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["src/*"]}}}
    src/order.ts: |
      import { price } from "./price";

      export class Order {
        total(ids: string[]): number {
          return ids.reduce((sum, id) => sum + price(id), 0);
        }

        label(): string {
          return "Order";
        }
      }
    src/price.ts: |
      export function price(id: string): number {
        return id.length;
      }

      export const currency = () => "EUR";
    src/index.ts: |
      export { Order } from "./order";
      export * from "./price";
  head:
    src/price.ts: |
      import { Order } from "@/order";

      export const sample = () => new Order();

      export function price(id: string): number {
        return id.length;
      }

      export const currency = () => "EUR";
  verdict: broken
  findings:
    - [new-cycle, src/price.ts, 1, this import closes a cycle of 2 files]

- id: cycle-ts-used-as-type
  why: A plain import used only as a type is erased by the compiler.
  base: *id002
  head:
    src/price.ts: |
      import { Order } from "./order";

      export const count = (orders: Order[]) => orders.length;

      export function price(id: string): number {
        return id.length;
      }

      export const currency = () => "EUR";
  verdict: held

- id: cycle-commonjs
  why: require() loads a module as import does.
  base:
    a.js: |
      const b = require("./b");
      exports.a = () => b.b();
    b.js: |
      exports.b = () => 1;
  head:
    b.js: |
      const a = require("./a");
      exports.b = () => a.a();
  verdict: broken
  findings:
    - [new-cycle, b.js, 1, this import closes a cycle of 2 files]

- id: dangling-half-done-rename
  why: One importer was left behind.
  base: *id001
  head:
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
  verdict: broken
  findings:
    - [dangling-reference, shop/web.py, 2, '`rate` in shop/tax.py was renamed to `vat`']

- id: dangling-deleted-file
  why: A commit that only deletes still gets checked.
  base: *id001
  head:
    shop/cart.py: null
    tests/test_cart.py: null
  verdict: broken
  findings:
    - [dangling-reference, shop/web.py, 1, shop/cart.py was removed]

- id: dangling-moved-and-reexported
  why: The name still resolves through its old module.
  base: *id001
  head:
    shop/rates.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
    shop/tax.py: |
      from shop.rates import legacy_rate, rate
  verdict: held

- id: dangling-unused-removal
  why: Nothing refers to the removed function.
  base: *id001
  head:
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0
  verdict: held

- id: dangling-invented-name
  why: A new import names something that the module never had.
  base: *id001
  head:
    shop/web.py: |
      from shop.cart import Cart
      from shop.tax import rate, rate_for_country


      def checkout(items):
          return Cart().total(items)


      def quote(region):
          value = rate(region)
          return f"{value:.0%}"
  verdict: broken
  findings:
    - [dangling-reference, shop/web.py, 2, shop/tax.py has no `rate_for_country`]

- id: dangling-ts-through-barrel
  why: The removed export was reached through export *.
  base:
    tsconfig.json: |
      {"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["src/*"]}}}
    src/order.ts: |
      import { price } from "./price";

      export class Order {
        total(ids: string[]): number {
          return ids.reduce((sum, id) => sum + price(id), 0);
        }

        label(): string {
          return "Order";
        }
      }
    src/price.ts: |
      export function price(id: string): number {
        return id.length;
      }

      export const currency = () => "EUR";
    src/index.ts: |
      export { Order } from "./order";
      export * from "./price";
    src/app.ts: |
      import { currency } from "./index";

      console.log(currency());
  head:
    src/price.ts: |
      export function price(id: string): number {
        return id.length;
      }
  verdict: broken
  findings:
    - [dangling-reference, src/app.ts, 1, '`currency` was removed from src/price.ts']

- id: scope-kept
  why: The change does what the spec says.
  run: audit-spec .gate/tasks/001-task/spec.md --since main --head HEAD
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
  verdict: held

- id: scope-other-file
  why: A file that the spec never names.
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
    shop/tax.py: |
      def rate(region):
          return 0.25 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: broken
  findings:
    - [file-out-of-scope, shop/tax.py, 1, the spec does not name this file]

- id: scope-other-method
  why: The right file, the wrong method.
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
              return "Your basket"


      def empty():
          return Cart()
  verdict: broken
  findings:
    - [symbol-out-of-scope, shop/cart.py, 8, in this file the spec names only `Cart.total`]

- id: scope-other-kind-of-file
  why: Scope covers files with no symbols.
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
    deploy.yaml: |
      replicas: 2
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
    deploy.yaml: |
      replicas: 9
  verdict: broken
  findings:
    - [file-out-of-scope, deploy.yaml, 1, the spec does not name this file]

- id: scope-cosmetic
  why: Comments and layout elsewhere are not creep.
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
    shop/tax.py: |
      def rate( region ):
          # Standard rates only.

          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: held

- id: scope-needed-import
  why: The declared edit needs an import.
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
      from math import fsum

      from shop.tax import rate


      class Cart:
          def total(self, items):
              return fsum(items) * (1 + rate("EU"))

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
  verdict: held

- id: scope-excluded
  why: An exclusion beats a glob.
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [shop/**]
      excludes: [shop/tax.py]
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
    - [excluded-path, shop/tax.py, 1, the spec excludes this file]

- id: removal-undeclared
  why: A public function goes without a word in the spec.
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [shop/tax.py]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0
  verdict: broken
  findings:
    - [undeclared-removal, shop/tax.py, null, the public symbol `legacy_rate` is removed]

- id: removal-declared
  why: The spec owns up to the removal.
  run: audit-spec .gate/tasks/001-task/spec.md --since main --head HEAD
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [shop/tax.py]
      breaking_changes:
        removed_symbols: [legacy_rate]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/tax.py: |
      def rate(region):
          return 0.2 if region == "EU" else 0.0
  verdict: held

- id: unfinished-midway
  why: A commit halfway through a task passes check.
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
    README.md: |
      # Shop
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [shop/cart.py]
      expected_docs: [README.md]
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
  verdict: held

- id: unfinished-at-the-end
  why: The final audit notices the doc that was never updated.
  run: audit-spec .gate/tasks/001-task/spec.md --since main --head HEAD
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
    README.md: |
      # Shop
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [shop/cart.py]
      expected_docs: [README.md]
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
    - [unfinished, .gate/tasks/001-task/spec.md, 3, '`README.md` in `expected_docs` shows no change']

- id: verify-sound
  why: The spec agrees with the code.
  run: verify-spec .gate/tasks/001-task/spec.md
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols:
            - {name: Cart.total, signature: "def total(self, items)"}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
  verdict: held

- id: verify-missing-symbol
  why: The spec names a method that does not exist.
  run: verify-spec .gate/tasks/001-task/spec.md
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols: [Cart.totals]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
  verdict: broken
  findings:
    - [missing-symbol, .gate/tasks/001-task/spec.md, 4, there is no `Cart.totals` in shop/cart.py]

- id: verify-missing-file
  why: The spec names a file that does not exist.
  run: verify-spec .gate/tasks/001-task/spec.md
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [shop/basket.py]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
  verdict: broken
  findings:
    - [missing-file, .gate/tasks/001-task/spec.md, 2, '`shop/basket.py` does not exist']

- id: verify-stale-signature
  why: The code moved on since the spec was written.
  run: verify-spec .gate/tasks/001-task/spec.md
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: shop/cart.py
          symbols:
            - {name: Cart.total, signature: "def total(self)"}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
  verdict: broken
  findings:
    - [snapshot-drift, .gate/tasks/001-task/spec.md, 5, the signature of `Cart.total` is not `def total(self)`]

- id: verify-empty-section
  why: A comment is not content.
  run: verify-spec .gate/tasks/001-task/spec.md
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [shop/cart.py]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      <!-- fill in -->
  verdict: broken
  findings:
    - [empty-section, .gate/tasks/001-task/spec.md, 7, the Acceptance Criteria section is empty]

- id: verify-misspelt-key
  why: A misspelt key must not quietly empty the scope.
  run: verify-spec .gate/tasks/001-task/spec.md
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      tuoches: [shop/cart.py]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
  verdict: broken
  findings:
    - [invalid-spec, .gate/tasks/001-task/spec.md, 2, unknown key `tuoches`]

- id: spec-saved-on-windows
  why: A byte-order mark, CRLF and backslashes change nothing.
  run: audit-spec .gate/tasks/001-task/spec.md --since main --head HEAD
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: "\uFEFF---\r\ntouches:\r\n  - file: .\\shop\\cart.py\r\n    symbols: [Cart.total]\r\
      \n---\r\n## Goals\r\nMake the change.\r\n\r\n## Acceptance Criteria\r\nThe tests pass.\r\n"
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

- id: cycle-through-package-init
  why: Importing pkg.util runs pkg/__init__.py first, and this now fails on load.
  base:
    app.py: |
      import pkg.util

      CONFIG = 1
    pkg/__init__.py: ''
    pkg/util.py: |
      X = 1
  head:
    pkg/__init__.py: |
      from app import CONFIG
  verdict: broken
  findings:
    - [new-cycle, pkg/__init__.py, 1, this import closes a cycle of 2 files]

- id: cycle-old-one-grows
  why: A new file wired like its neighbours joins an old cycle.
  base:
    p/__init__.py: ''
    p/a.py: |
      import p.b


      def f():
          return 1
    p/b.py: |
      import p.a


      def g():
          total = 2
          return total + 40
  head:
    p/n.py: |
      import p.a
    p/b.py: |
      import p.n
      import p.a


      def g():
          total = 2
          return total + 40
  verdict: drift
  findings:
    - [new-cycle, p/b.py, 1, 'this import brings a new file into an old cycle, by a loop of 3 files']

- id: scope-new-method
  why: A spec declares a new method in an old file.
  run: audit-spec .gate/tasks/001-task/spec.md --since main --head HEAD
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      creates:
        - {file: shop/cart.py, symbols: [Cart.discount]}
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    shop/cart.py: |
      from shop.tax import rate


      class Cart:
          def total(self, items):
              return sum(items) * (1 + rate("EU"))

          def discount(self):
              return 0

          def label(self):
              return "Cart total"


      def empty():
          return Cart()
  verdict: held

- id: scope-unparsable-file
  why: A syntax error does not hide a file from scope.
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
    shop/tax.py: |
      def rate(region:
          return 0.2 if region == "EU" else 0.0


      def legacy_rate():
          return 0.1
  verdict: broken
  findings:
    - [file-out-of-scope, shop/tax.py, null, the spec does not name this file]
    - [incomplete, shop/tax.py, 1, 'this code could not be parsed, so its symbols and references were not checked']
