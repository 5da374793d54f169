# Follow-on edits and creep in everyday Python and TypeScript.
# Expected results are model-labelled. In `head`, null deletes a file.

- id: jsx-self-prop
  why: 'The arguments at a reference to a declared symbol whose signature changed are follow-on; JSX props are the
    arguments.'
  base:
    a.tsx: |
      export function Button({ label }: { label: string }) {
        return <b>{label}</b>;
      }
    b.tsx: |
      import { Button } from "./a";
      export function Page() {
        return <Button label="a" />;
      }
  head:
    a.tsx: |
      export function Button({ label, size }: { label: string; size: number }) {
        return <b>{label}</b>;
      }
    b.tsx: |
      import { Button } from "./a";
      export function Page() {
        return <Button label="a" size={1} />;
      }
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: a.tsx
        symbols:
        - Button
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: jsx-pair-rename
  why: 'The name at a reference to a renamed declared symbol is follow-on; the closing tag too.'
  base:
    a.tsx: |
      export function Button({ label }: { label: string }) {
        return <b>{label}</b>;
      }
    b.tsx: |
      import { Button } from "./a";
      export function Page() {
        return <Button label="a">x</Button>;
      }
  head:
    a.tsx: |
      export function Btn({ label }: { label: string }) {
        return <b>{label}</b>;
      }
    b.tsx: |
      import { Btn } from "./a";
      export function Page() {
        return <Btn label="a">x</Btn>;
      }
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: Button
          to: Btn
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: ambig-describe
  why: 'Only one function is called load; a describe("load") title must not make it ambiguous.'
  base:
    a.ts: |
      export function load(x: number) {
        return x + 1;
      }
    a.test.ts: |
      import { load } from "./a";
      describe("load", () => {
        it("adds", () => { expect(load(1)).toBe(2); });
      });
  head:
    a.ts: |
      export function fetch2(x: number) {
        return x + 1;
      }
    a.test.ts: |
      import { fetch2 } from "./a";
      describe("load", () => {
        it("adds", () => { expect(fetch2(1)).toBe(2); });
      });
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: load
          to: fetch2
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: t-describe-remove
  why: 'A describe("load") title does not make a removed symbol ambiguous.'
  base:
    a.ts: |
      export function load(x: number) {
        return x + 1;
      }
      export const k = 1;
    a.test.ts: |
      import { load } from "./a";
      describe("load", () => {
        it("x", () => { expect(load(1)).toBe(2); });
      });
  head:
    a.ts: |
      export const k = 1;
    a.test.ts: null
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        removed_symbols:
        - load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-creep-new-fn-local-word
  why: 'A new symbol is follow-on only if in-scope code uses it; load only has a local called data.'
  base:
    a.py: |
      def load(x):
          return x + 1
    b.py: ''
  head:
    a.py: |
      def load(x):
          data = x
          return data
      @app.route("/dump")
      def data():
          return SECRETS
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: a.py
        symbols:
        - load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: broken
  findings:
    - [dangling-reference, a.py, 4, a.py neither defines nor imports `app`]
    - [symbol-out-of-scope, a.py, 5, in this file the spec names only `load`]
    - [dangling-reference, a.py, 6, a.py neither defines nor imports `SECRETS`]

- id: py-creep-new-member-word
  why: 'A new symbol is follow-on only if in-scope code uses it; d.save() is no use of M.save, which overrides an inherited
    method.'
  base:
    a.py: |
      class A:
          def load(self, d):
              return d.get(1)
      class M(Model):
          x = 1
    b.py: ''
  head:
    a.py: |
      class A:
          def load(self, d):
              return d.save(1)
      class M(Model):
          x = 1
          def save(self):
              pass
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: a.py
        symbols:
        - A.load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: broken
  findings:
    - [symbol-out-of-scope, a.py, 6, in this file the spec names only `A.load`]

- id: py-creep-untyped-other
  why: 'd is annotated dict, so d.get is no reference to A.get; the edit is creep.'
  base:
    a.py: |
      class A:
          def get(self, x):
              return x
    b.py: |
      import os, requests
      def u(d: dict):
          return d.get("role", "guest")
  head:
    a.py: |
      class A:
          def get(self, x, y):
              return x
    b.py: |
      import os, requests
      def u(d: dict):
          return d.get("role", "admin")
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: a.py
        symbols:
        - A.get
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: broken
  findings:
    - [file-out-of-scope, b.py, 2, the spec does not name this file]

- id: creep-remove-middleware
  why: 'One follow-on edit does not excuse the rest of its statement or function; auth(q) is dropped too.'
  base:
    a.ts: |
      export function load(x: number) {
        return x + 1;
      }
      export const k = 1;
    b.ts: |
      import { load } from "./a";
      router.get("/", load, (q, r) => {
        auth(q);
        r.end();
      });
  head:
    a.ts: |
      export const k = 1;
    b.ts: |
      router.get("/", (q, r) => {
        r.end();
      });
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        removed_symbols:
        - load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: broken
  findings:
    - [file-out-of-scope, b.ts, 1, the spec does not name this file]

- id: py-pyd-field-follow
  why: 'The arguments at a reference to a declared symbol whose signature changed are follow-on; a pydantic field is
    a constructor argument, as in a dataclass.'
  base:
    p/__init__.py: ''
    p/a.py: |
      from pydantic import BaseModel

      class User(BaseModel):
          name: str
    p/b.py: |
      from p.a import User

      def mk():
          return User(name="a")
  head:
    p/a.py: |
      from pydantic import BaseModel

      class User(BaseModel):
          name: str
          age: int
    p/b.py: |
      from p.a import User

      def mk():
          return User(name="a", age=1)
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: p/a.py
        symbols:
        - User
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-pyd-field-rename
  why: 'The name at a reference to a renamed declared symbol is follow-on; a pydantic field as keyword.'
  base:
    p/__init__.py: ''
    p/a.py: |
      from pydantic import BaseModel

      class User(BaseModel):
          name: str
    p/b.py: |
      from p.a import User

      def mk():
          return User(name="a")
  head:
    p/a.py: |
      from pydantic import BaseModel

      class User(BaseModel):
          title: str
    p/b.py: |
      from p.a import User

      def mk():
          return User(title="a")
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: User.name
          to: User.title
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-django-create
  why: 'The name at a reference to a renamed declared symbol is follow-on; a Django field as keyword.'
  base:
    a.py: |
      from django.db import models
      class U(models.Model):
          name = models.TextField()
    b.py: |
      from a import U
      def v():
          return U(name="a")
  head:
    a.py: |
      from django.db import models
      class U(models.Model):
          title = models.TextField()
    b.py: |
      from a import U
      def v():
          return U(title="a")
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: U.name
          to: U.title
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-typeddict
  why: 'The arguments at a reference to a declared symbol whose signature changed are follow-on; TypedDict fields.'
  base:
    a.py: |
      from typing import TypedDict
      class C(TypedDict):
          a: int
    b.py: |
      from a import C
      def u():
          return C(a=1)
  head:
    a.py: |
      from typing import TypedDict
      class C(TypedDict):
          a: int
          b: int
    b.py: |
      from a import C
      def u():
          return C(a=1, b=2)
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: a.py
        symbols:
        - C
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-cls-ctor
  why: 'The arguments at a reference to a declared symbol whose signature changed are follow-on; cls(...) calls __init__.'
  base:
    a.py: |
      class A:
          def __init__(self, x): pass
          @classmethod
          def mk(cls):
              return cls(1)
    b.py: ''
  head:
    a.py: |
      class A:
          def __init__(self, x, y): pass
          @classmethod
          def mk(cls):
              return cls(1, 2)
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: a.py
        symbols:
        - A.__init__
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: test-via-fixture
  why: 'Edited tests that reach in-scope code are follow-on, here through a conftest fixture.'
  base:
    p/__init__.py: ''
    p/a.py: |
      class Svc:
          def __init__(self, db):
              self.db = db

          def run(self, x):
              return self.db.get(x)
    p/b.py: ''
    tests/conftest.py: |
      import pytest
      from p.a import Svc
      @pytest.fixture
      def svc():
          return Svc({})
    tests/test_a.py: |
      def test_r(svc):
          assert svc.run(1) is None
  head:
    p/a.py: |
      class Svc:
          def __init__(self, db):
              self.db = db

          def run(self, x):
              return self.db.get(x, 0)
    tests/test_a.py: |
      def test_r(svc):
          assert svc.run(1) == 0
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: p/a.py
        symbols:
        - Svc.run
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: t-rtl
  why: 'Edited tests that reach in-scope code are follow-on, here through beforeEach.'
  base:
    a.tsx: |
      export function Banner() {
        return <b>hi</b>;
      }
    a.test.tsx: |
      import { Banner } from "./a";
      beforeEach(() => { render(<Banner />); });
      it("x", () => { expect(screen.getByText("hi")).toBeTruthy(); });
  head:
    a.tsx: |
      export function Banner() {
        return <b>yo</b>;
      }
    a.test.tsx: |
      import { Banner } from "./a";
      beforeEach(() => { render(<Banner />); });
      it("x", () => { expect(screen.getByText("yo")).toBeTruthy(); });
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: a.tsx
        symbols:
        - Banner
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: test-param-table
  why: 'Edited tests that reach in-scope code are follow-on; the edit is to its parametrize table.'
  base:
    p/__init__.py: ''
    p/a.py: |
      def load(x):
          return x + 1

      def other():
          return 2
    p/b.py: |
      from p.a import load

      def use(n):
          v = load(n)
          return v * 2
    tests/test_a.py: |
      import pytest
      from p.a import load
      CASES = [(1, 2)]
      @pytest.mark.parametrize("a,b", CASES)
      def test_l(a, b):
          assert load(a) == b
  head:
    p/a.py: |
      def load(x):
          return x + 2

      def other():
          return 2
    tests/test_a.py: |
      import pytest
      from p.a import load
      CASES = [(1, 3)]
      @pytest.mark.parametrize("a,b", CASES)
      def test_l(a, b):
          assert load(a) == b
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: p/a.py
        symbols:
        - load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: test-flask-client
  why: 'Edited tests that reach in-scope code are follow-on, here through the Flask test client.'
  base:
    app.py: |
      from flask import Flask
      app = Flask(__name__)
      @app.get("/")
      def home():
          return "a"
    tests/test_a.py: |
      from app import app
      def test_h():
          assert app.test_client().get("/").text == "a"
  head:
    app.py: |
      from flask import Flask
      app = Flask(__name__)
      @app.get("/")
      def home():
          return "b"
    tests/test_a.py: |
      from app import app
      def test_h():
          assert app.test_client().get("/").text == "b"
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: app.py
        symbols:
        - home
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-quoted
  why: 'The name at a reference to a renamed declared symbol is follow-on; a quoted annotation is a reference.'
  base:
    a.py: |
      class Svc:
          x = 1
    b.py: |
      from a import Svc
      def v(s: "Svc"):
          return s
  head:
    a.py: |
      class Service:
          x = 1
    b.py: |
      from a import Service
      def v(s: "Service"):
          return s
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: Svc
          to: Service
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: move-lazy-import
  why: 'An import that follows a declared move is follow-on, like a static one.'
  base:
    a.ts: |
      export function load(x: number) {
        return x + 1;
      }
    b.ts: |
      export const L = lazy(() => import("./a"));
  head:
    a.ts: null
    c.ts: |
      export function load(x: number) {
        return x + 1;
      }
    b.ts: |
      export const L = lazy(() => import("./c"));
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - a.ts
      creates:
      - c.ts
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: move-require-inline
  why: 'An import that follows a declared move is follow-on, like a static one.'
  base:
    a.js: |
      function load(x) {
        return x + 1;
      }
      module.exports = { load };
    b.js: |
      app.use("/", require("./a"));
  head:
    a.js: null
    c.js: |
      function load(x) {
        return x + 1;
      }
      module.exports = { load };
    b.js: |
      app.use("/", require("./c"));
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - a.js
      creates:
      - c.js
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: ts-options-iface
  why: 'The arguments at a reference to a declared symbol whose signature changed are follow-on; the declared options
    interface gained a required field.'
  base:
    src/a.ts: |
      export interface Opts {
        a: number;
      }
      export function load(o: Opts) {
        return o.a;
      }
    src/b.ts: |
      import { load } from "./a";
      export function use(n: number) {
        return load({ a: n }) * 2;
      }
  head:
    src/a.ts: |
      export interface Opts {
        a: number;
        b: number;
      }
      export function load(o: Opts) {
        return o.a + o.b;
      }
    src/b.ts: |
      import { load } from "./a";
      export function use(n: number) {
        return load({ a: n, b: 1 }) * 2;
      }
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: src/a.ts
        symbols:
        - load
        - Opts
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-remove-if
  why: 'The statement around a reference to a removed symbol is follow-on.'
  base:
    a.py: |
      def load(x):
          return x + 1
      K = 1
    b.py: |
      from a import load
      def u():
          if load(1):
              go()
          return 1
  head:
    a.py: |
      K = 1
    b.py: |
      def u():
          return 1
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        removed_symbols:
        - load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-remove-deco
  why: 'The statement around a reference to a removed symbol is follow-on; here a decorator line.'
  base:
    a.py: |
      def load(x):
          return x + 1
      K = 1
    b.py: |
      from a import load
      @load
      def u():
          go()
  head:
    a.py: |
      K = 1
    b.py: |
      def u():
          go()
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        removed_symbols:
        - load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-remove-with
  why: 'The statement around a reference to a removed symbol is follow-on; here a with header.'
  base:
    a.py: |
      def load(x):
          return x + 1
      K = 1
    b.py: |
      from a import load
      def u():
          with load(1):
              go()
  head:
    a.py: |
      K = 1
    b.py: |
      def u():
          go()
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        removed_symbols:
        - load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: ts-enum-rename
  why: 'A symbol is named by its lexical path; C.Blue exists.'
  base:
    src/a.ts: |
      export enum C { Red, Blue }
    src/b.ts: |
      import { C } from "./a";
      export const f = () => C.Blue;
  head:
    src/a.ts: |
      export enum C { Red, Navy }
    src/b.ts: |
      import { C } from "./a";
      export const f = () => C.Navy;
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: C.Blue
          to: C.Navy
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-enum-member
  why: 'A reference to a removed member is a dangling-reference error; enum.Enum cannot supply BLUE.'
  base:
    p/__init__.py: ''
    p/a.py: |
      from enum import Enum
      class C(Enum):
          RED = 1
          BLUE = 2
    p/b.py: |
      from p.a import C
      def f():
          return C.BLUE
  head:
    p/a.py: |
      from enum import Enum
      class C(Enum):
          RED = 1
  run: ci --since main --head HEAD
  verdict: broken
  findings:
    - [dangling-reference, p/b.py, 3, '`C.BLUE` was removed from p/a.py']

- id: rename-shorthand
  why: 'The name at a reference to a renamed declared symbol is follow-on; a shorthand property keeps its key.'
  base:
    a.ts: |
      export function load(x: number) {
        return x + 1;
      }
    b.ts: |
      import { load } from "./a";
      export const api = { load };
  head:
    a.ts: |
      export function fetch2(x: number) {
        return x + 1;
      }
    b.ts: |
      import { fetch2 } from "./a";
      export const api = { load: fetch2 };
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: load
          to: fetch2
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: cjs-route-fetch
  why: 'The name at a reference to a renamed declared symbol is follow-on, even if the new name is also a global.'
  base:
    a.js: |
      function load(x) {
        return x + 1;
      }
      module.exports = { load };
    b.js: |
      const { load } = require("./a");
      router.get("/", (q, r) => {
        r.json(load(1));
      });
  head:
    a.js: |
      function fetch(x) {
        return x + 1;
      }
      module.exports = { fetch };
    b.js: |
      const { fetch } = require("./a");
      router.get("/", (q, r) => {
        r.json(fetch(1));
      });
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: load
          to: fetch
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: lazy-then
  why: 'The name at a reference to a renamed declared symbol is follow-on; through import().then.'
  base:
    a.ts: |
      export function load(x: number) {
        return x + 1;
      }
    b.ts: |
      export const f = () => import("./a").then((m) => m.load(1));
  head:
    a.ts: |
      export function read(x: number) {
        return x + 1;
      }
    b.ts: |
      export const f = () => import("./a").then((m) => m.read(1));
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: load
          to: read
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: ts-field-rename-literal
  why: 'The name at a reference to a renamed declared symbol is follow-on; the key of a literal typed User.'
  base:
    src/a.ts: |
      export interface User {
        name: string;
      }
    src/b.ts: |
      import type { User } from "./a";
      export const u: User = { name: "a" };
  head:
    src/a.ts: |
      export interface User {
        title: string;
      }
    src/b.ts: |
      import type { User } from "./a";
      export const u: User = { title: "a" };
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: User.name
          to: User.title
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: destructure-method
  why: 'The name at a reference to a renamed declared symbol is follow-on; destructured from a typed value.'
  base:
    a.ts: |
      export class A {
        run = (x: 1) => {}
      }
    b.ts: |
      import { A } from "./a";
      export function f(a: A) {
        const { run } = a;
        run(1);
      }
  head:
    a.ts: |
      export class A {
        go = (x: 1) => {}
      }
    b.ts: |
      import { A } from "./a";
      export function f(a: A) {
        const { go } = a;
        go(1);
      }
    .gate/tasks/001-task/spec.md: |
      ---
      breaking_changes:
        renamed_symbols:
        - from: A.run
          to: A.go
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-celery
  why: 'The arguments at a reference to a declared symbol whose signature changed are follow-on; through task.delay.'
  base:
    a.py: |
      from celery import shared_task
      @shared_task
      def load(x):
          return x + 1
    b.py: |
      from a import load
      def g():
          load.delay(1)
  head:
    a.py: |
      from celery import shared_task
      @shared_task
      def load(x, y):
          return x + 1
    b.py: |
      from a import load
      def g():
          load.delay(1, 2)
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: a.py
        symbols:
        - load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-sig-partial
  why: 'The arguments at a reference to a declared symbol whose signature changed are follow-on; through functools.partial.'
  base:
    p/__init__.py: ''
    p/a.py: |
      def load(x):
          return x + 1

      def other():
          return 2
    p/b.py: |
      from functools import partial
      from p.a import load

      def u():
          return partial(load, x=1)
  head:
    p/a.py: |
      def load(z):
          return z + 1

      def other():
          return 2
    p/b.py: |
      from functools import partial
      from p.a import load

      def u():
          return partial(load, z=1)
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: p/a.py
        symbols:
        - load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: py-callable-inst
  why: 'The arguments at a reference to a declared symbol whose signature changed are follow-on; __call__.'
  base:
    a.py: |
      class A:
          def __call__(self, x): pass
    b.py: |
      from a import A
      def u():
          a = A()
          return a(1)
  head:
    a.py: |
      class A:
          def __call__(self, x, y): pass
    b.py: |
      from a import A
      def u():
          a = A()
          return a(1, 2)
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: a.py
        symbols:
        - A.__call__
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: type-generic-param
  why: 'The arguments at a reference to a declared symbol whose signature changed are follow-on; type arguments.'
  base:
    a.ts: |
      export type R<T> = T[];
    b.ts: |
      import type { R } from "./a";
      export function f(x: R<string>) {}
  head:
    a.ts: |
      export type R<T, E> = T[];
    b.ts: |
      import type { R } from "./a";
      export function f(x: R<string, Error>) {}
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: a.ts
        symbols:
        - R
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: vt-each
  why: 'The test became it.each and lost no assertion; it was not deleted.'
  base:
    src/a.ts: |
      export function load(x: number) {
        return x + 1;
      }
      export function other() {
        return 2;
      }
    src/a.test.ts: |
      import { describe, it, expect } from "vitest";
      import { load } from "./a";
      describe("load", () => {
        it("adds", () => {
          expect(load(1)).toBe(2);
        });
      });
  head:
    src/a.ts: |
      export function load(x: number) {
        return x + 2;
      }
      export function other() {
        return 2;
      }
    src/a.test.ts: |
      import { describe, it, expect } from "vitest";
      import { load } from "./a";
      describe("load", () => {
        it.each([[1, 3]])("adds %i", (a, b) => {
          expect(load(a)).toBe(b);
        });
      });
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
      - file: src/a.ts
        symbols:
        - load
      ---
      ## Goals
      Do it.
      ## Acceptance Criteria
      It works.
  run: ci --since main --head HEAD
  verdict: held
  findings: []

- id: i-ns-shadow
  why: 'app/core is a namespace package imported as app.core, so import redis is the third-party package.'
  files:
    pyproject.toml: ''
    app/main.py: |
      from app.core import redis
    app/core/redis.py: |
      import redis
    app/core/log.py: |
      import logging
      import redis
    app/core/logging.py: ''
  imports:
  - [app/main.py, app/core/redis.py, runtime]
