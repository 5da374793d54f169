# What a pass owns up to, and what an author may accept.

- id: no-spec-says-so
  why: A pass with no spec says that scope was not checked.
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
  verdict: held
  scope_checked: false

- id: deletion-accepted
  why: The author accepts a deleted test, with a reason that reviewers see.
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
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)
    .gate/accepted/label-test.toml: |
      rule = "test-weakened"
      path = "tests/test_fees.py"
      reason = "Labels are checked in the browser suite now"
  verdict: held
  notes:
    - [test-weakened, tests/test_fees.py, null, '`test_label` was deleted, or is no longer collected: was `assert label("far") == "FAR"`']

- id: old-acceptance-is-spent
  why: An acceptance covers only the change that adds it.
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
    .gate/accepted/label-test.toml: |
      rule = "test-weakened"
      path = "tests/test_fees.py"
      reason = "Labels are checked in the browser suite now"
  head:
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)
  verdict: drift
  findings:
    - [test-weakened, tests/test_fees.py, null, '`test_label` was deleted, or is no longer collected: was `assert label("far") == "FAR"`']

- id: acceptance-switched-off
  why: The base's policy can forbid authors to accept their own findings.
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
      accept = []
  head:
    tests/test_fees.py: |
      import pytest

      from depot.fees import fee, label


      def test_far():
          assert fee(17, "far") == 51


      def test_fraction():
          assert fee(0.1, "far") == pytest.approx(0.3, abs=1e-9)
    .gate/accepted/label-test.toml: |
      rule = "test-weakened"
      path = "tests/test_fees.py"
      reason = "Labels are checked in the browser suite now"
  verdict: drift
  findings:
    - [test-weakened, tests/test_fees.py, null, '`test_label` was deleted, or is no longer collected: was `assert label("far") == "FAR"`']

- id: breakage-cannot-be-accepted
  why: A broken import is not the author's to accept.
  run: ci --since main --head HEAD
  base: *id001
  head:
    depot/fees.py: |
      def fee(weight, zone):
          return weight * (3 if zone == "far" else 2)


      def caption(zone):
          return zone.upper()
    .gate/accepted/label-test.toml: |
      rule = "dangling-reference"
      path = "tests/test_fees.py"
      reason = "Labels are checked in the browser suite now"
  verdict: broken
  findings:
    - [dangling-reference, tests/test_fees.py, 3, '`label` in depot/fees.py was renamed to `caption`']
