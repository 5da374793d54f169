# What pytest wrote for these files, without times and stack traces.
files:
  tests/test_a.py: |
    import unittest

    import pytest


    def test_same():
        assert 1


    @pytest.mark.parametrize("text", ["a.b", "x::y[0]", "bad"])
    def test_rows(text):
        assert text != "bad"


    def test_rows_too():
        assert 1


    @pytest.mark.parametrize("n", [1, pytest.param(2, marks=pytest.mark.skip)])
    def test_some_skipped(n):
        assert n


    def test_skipped():
        pytest.skip("no database")


    @pytest.mark.xfail
    def test_expected_to_fail():
        assert 0


    def test_no_fixture(absent):
        assert 1


    class TestOuter:
        def test_same(self):
            assert 0

        class TestInner:
            def test_same(self):
                assert 1


    class Shared:
        def test_inherited(self):
            assert 1


    class TestChild(Shared):
        pass


    class Case(unittest.TestCase):
        def test_subtests(self):
            for n in (1, 0):
                with self.subTest(n=n):
                    self.assertTrue(n)
  tests/sub/test_a.py: |
    def test_same():
        assert 0
  tests/test_broken.py: |
    from os import absent


    def test_same():
        assert absent
results:
- |
  <testsuites name="pytest tests">
    <testsuite name="pytest" errors="2" failures="4" skipped="3" tests="18">
      <testcase classname="" name="tests.test_broken">
        <error message="collection failure">tests/test_broken.py:1: in &lt;module&gt;
      from os import absent
  E   ImportError: cannot import name 'absent' from 'os' (/root/.pyenv/versions/3.11.7/lib/python3.11/os.py)</error>
      </testcase>
      <testcase classname="tests.sub.test_a" name="test_same">
        <failure message="assert 0">E   assert 0</failure>
      </testcase>
      <testcase classname="tests.test_a" name="test_same" />
      <testcase classname="tests.test_a" name="test_rows[a.b]" />
      <testcase classname="tests.test_a" name="test_rows[x::y[0]]" />
      <testcase classname="tests.test_a" name="test_rows[bad]">
        <failure message="AssertionError: assert 'bad' != 'bad'">E   AssertionError: assert 'bad' != 'bad'</failure>
      </testcase>
      <testcase classname="tests.test_a" name="test_rows_too" />
      <testcase classname="tests.test_a" name="test_some_skipped[1]" />
      <testcase classname="tests.test_a" name="test_some_skipped[2]">
        <skipped type="pytest.skip" message="unconditional skip">/ci/shop/tests/test_a.py:19: unconditional skip</skipped>
      </testcase>
      <testcase classname="tests.test_a" name="test_skipped">
        <skipped type="pytest.skip" message="no database">/ci/shop/tests/test_a.py:25: no database</skipped>
      </testcase>
      <testcase classname="tests.test_a" name="test_expected_to_fail">
        <skipped type="pytest.xfail" message="" />
      </testcase>
      <testcase classname="tests.test_a" name="test_no_fixture">
        <error message="failed on setup with &quot;file /ci/shop/tests/test_a.py, line 33&#10;  def test_no_fixture(absent):&#10;E       fixture 'absent' not found">&gt;       available fixtures: anyio_backend, anyio_backend_name, anyio_backend_options, capfd, capfdbinary, caplog, capsys, capsysbinary, capteesys, cov, doctest_namespace, free_tcp_port, free_tcp_port_factory, free_udp_port, free_udp_port_factory, monkeypatch, no_cover, platformdirs_isolated, pytestconfig, record_property, record_testsuite_property, record_xml_attribute, recwarn, subtests, testrun_uid, tmp_path, tmp_path_factory, tmpdir, tmpdir_factory, worker_id
  &gt;       use 'pytest --fixtures [testpath]' for help on them.
  /ci/shop/tests/test_a.py:33</error>
      </testcase>
      <testcase classname="tests.test_a.TestOuter" name="test_same">
        <failure message="assert 0">E   assert 0</failure>
      </testcase>
      <testcase classname="tests.test_a.TestOuter.TestInner" name="test_same" />
      <testcase classname="tests.test_a.TestChild" name="test_inherited" />
      <testcase classname="tests.test_a.Case" name="test_subtests">
        <failure message="AssertionError: 0 is not true">E   AssertionError: 0 is not true</failure>
      </testcase>
    </testsuite>
  </testsuites>
expected:
  tests/test_a.py:
    test_same: passed
    test_rows: failed
    test_rows_too: passed
    test_some_skipped: passed
    test_skipped: skipped
    test_expected_to_fail: skipped
    test_no_fixture: failed
    TestOuter.test_same: failed
    TestOuter.TestInner.test_same: passed
    Shared.test_inherited: passed
    Case.test_subtests: failed
  tests/sub/test_a.py:
    test_same: failed
  tests/test_broken.py:
    test_same: missing
