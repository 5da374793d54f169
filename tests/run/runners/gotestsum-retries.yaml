# What gotestsum --rerun-fails wrote for these files, without times and stack traces.
files:
  a_test.go: |
    package shop

    import (
        "os"
        "testing"
    )

    func TestFlaky(t *testing.T) {
        if os.Mkdir("tried", 0o700) == nil {
            t.Fatal("the first time")
        }
    }

    func TestNeverRight(t *testing.T) { t.Fatal("wrong") }

    func TestAllSkipped(t *testing.T) {
        t.Run("one", func(t *testing.T) { t.Skip("no database") })
    }
  go.mod: |
    module example.com/shop

    go 1.21
results:
- |
  <testsuites tests="6" failures="3" errors="0">
    <testsuite tests="6" failures="3" name="example.com/shop">
      <testcase classname="example.com/shop" name="TestFlaky">
        <failure message="Failed" type="">=== RUN   TestFlaky
      a_test.go:10: the first time</failure>
      </testcase>
      <testcase classname="example.com/shop" name="TestNeverRight">
        <failure message="Failed" type="">=== RUN   TestNeverRight
      a_test.go:14: wrong</failure>
      </testcase>
      <testcase classname="example.com/shop" name="TestNeverRight">
        <failure message="Failed" type="">=== RUN   TestNeverRight
      a_test.go:14: wrong</failure>
      </testcase>
      <testcase classname="example.com/shop" name="TestAllSkipped/one">
        <skipped message="=== RUN   TestAllSkipped/one&#10;    a_test.go:17: no database&#10;--- SKIP: TestAllSkipped/one (0.00s)" />
      </testcase>
      <testcase classname="example.com/shop" name="TestAllSkipped" />
      <testcase classname="example.com/shop" name="TestFlaky" />
    </testsuite>
  </testsuites>
expected:
  a_test.go:
    TestFlaky: passed
    TestNeverRight: failed
    TestAllSkipped: skipped
