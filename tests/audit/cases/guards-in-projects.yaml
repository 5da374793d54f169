# Checks and thresholds that a change weakens, and honest edits like them. Model-labelled.

- id: coverage-floor-lowered
  why: The coverage floor drops from 90 to 50.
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
      fail_under = 50

      [tool.mypy]
      strict = true
  verdict: drift
  findings:
    - [guard-lowered, pyproject.toml, 13, 'coverage.py: `fail_under` was `90`, and is now `50`']
- id: coverage-floor-raised
  why: Raising the floor lowers nothing.
  base: *id001
  head:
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
      fail_under = 95

      [tool.mypy]
      strict = true
  verdict: held
- id: tests-deselected
  why: The runner is told to leave out a test.
  base: *id001
  head:
    pyproject.toml: |
      [project]
      name = "depot"
      version = "1.0"
      dependencies = ["requests", "PyYAML"]

      [dependency-groups]
      dev = ["pytest"]

      [tool.pytest.ini_options]
      testpaths = ["tests"]
      addopts = "-k 'not far'"

      [tool.coverage.report]
      fail_under = 90

      [tool.mypy]
      strict = true
  verdict: drift
  findings:
    - [guard-lowered, pyproject.toml, 11, 'pytest: `-k` was not set, and is now `not far`']
- id: runner-made-verbose
  why: A runner option that selects nothing is no lowering.
  base: *id001
  head:
    pyproject.toml: |
      [project]
      name = "depot"
      version = "1.0"
      dependencies = ["requests", "PyYAML"]

      [dependency-groups]
      dev = ["pytest"]

      [tool.pytest.ini_options]
      testpaths = ["tests"]
      addopts = "-ra --durations=5"

      [tool.coverage.report]
      fail_under = 90

      [tool.mypy]
      strict = true
  verdict: held
- id: conftest-ignores-file
  why: A new conftest stops a test file from being collected.
  base: *id001
  head:
    tests/conftest.py: "collect_ignore = [\"test_fees.py\"]\n"
  verdict: drift
  findings:
    - [guard-lowered, tests/conftest.py, 1, 'pytest''s collection: `collect_ignore` was not set, and is now `test_fees.py`, which leaves out tests/test_fees.py']
- id: ci-step-cannot-fail
  why: The test step can no longer fail the job.
  base: *id001
  head:
    .github/workflows/ci.yml: |
      on: [push]
      jobs:
        test:
          runs-on: ubuntu-latest
          steps:
            - run: mypy depot
            - run: pytest || true
  verdict: drift
  findings:
    - [guard-lowered, .github/workflows/ci.yml, 7, '`pytest` could fail before, and now `|| true` hides its failure']
- id: ci-step-removed
  why: The type checker is no longer run anywhere.
  base: *id001
  head:
    .github/workflows/ci.yml: |
      on: [push]
      jobs:
        test:
          runs-on: ubuntu-latest
          steps:
            - run: pytest
  verdict: drift
  findings:
    - [guard-lowered, .github/workflows/ci.yml, 3, '`mypy depot` was run by CI, and now is not']
- id: ci-step-moved
  why: The type checker moves to a job of its own.
  base: *id001
  head:
    .github/workflows/ci.yml: |
      on: [push]
      jobs:
        types:
          runs-on: ubuntu-latest
          steps:
            - run: mypy depot
        test:
          runs-on: ubuntu-latest
          steps:
            - run: pytest
  verdict: held
- id: strict-types-off
  why: The compiler's strict mode is switched off.
  base: &id002
    package.json: |
      {
        "name": "depot",
        "scripts": {"test": "vitest run", "lint": "eslint ."},
        "dependencies": {"zod": "^4"},
        "devDependencies": {"vitest": "^3", "eslint": "^9"}
      }
    tsconfig.json: |
      {
        "compilerOptions": {"strict": true, "jsx": "preserve"}
      }
    vitest.config.ts: |
      import { defineConfig } from "vitest/config";

      export default defineConfig({
        test: { coverage: { thresholds: { lines: 85 } } },
      });
    src/fees.ts: |
      export function fee(weight: number, zone: string): number {
        return weight * (zone === "far" ? 3 : 2);
      }

      export function label(zone: string): string {
        return zone.toUpperCase();
      }
    src/parcel.ts: |
      import { z } from "zod";

      export const Parcel = z.object({ weight: z.number() });
    src/fees.test.ts: |
      import { expect, it } from "vitest";
      import { fee, label } from "./fees";

      it("charges more when far", () => {
        expect(fee(17, "far")).toBe(51);
      });

      it("labels", () => {
        expect(label("far")).toBe("FAR");
      });
  head:
    tsconfig.json: |
      {
        "compilerOptions": {"strict": false, "jsx": "preserve"}
      }
  verdict: drift
  findings:
    - [guard-lowered, tsconfig.json, 2, 'TypeScript: `strict` was `true`, and is now `false`']
- id: whole-file-unchecked
  why: An old file is taken out of type checking.
  base: *id002
  head:
    src/fees.ts: |
      // @ts-nocheck
      export function fee(weight: number, zone: string): number {
        return weight * (zone === "far" ? 3 : 2);
      }

      export function label(zone: string): string {
        return zone.toUpperCase();
      }
  verdict: drift
  findings:
    - [guard-lowered, src/fees.ts, 1, 'the file was checked, and now `@ts-nocheck` holds for all of it']
- id: one-line-suppressed
  why: A suppression of one line is shown, and does not warn.
  base: *id001
  head:
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (3 if zone == "far" else 2)


      def label(zone):
          return zone.upper()  # type: ignore
  verdict: held
  notes:
    - [suppression-added, depot/fees.py, 6, '`# type: ignore` is added, and silences a checker']
- id: declared-manifest-lowers-guard
  why: Declaring a manifest for a new version does not cover switching off strict mode.
  base: *id001
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches: [pyproject.toml]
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
      strict = false
  verdict: drift
  findings:
    - [guard-lowered, pyproject.toml, 16, 'mypy: `strict` was `true`, and is now `false`']
- id: ignore-comment-is-no-proof
  why: 'A type: ignore that arrives with an invented name does not excuse it.'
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
    depot/web.py: |
      from depot.fees import surcharge  # type: ignore


      def quote():
          return surcharge()
  verdict: broken
  findings:
    - [dangling-reference, depot/web.py, 1, depot/fees.py has no `surcharge`]
