# What gotestsum wrote for these files, without times and stack traces.
files:
  a_test.go: |
    package shop

    import "testing"

    func TestSame(t *testing.T) {}

    func TestRows(t *testing.T) {
        t.Run("good one", func(t *testing.T) {})
        t.Run("bad/one", func(t *testing.T) { t.Error("wrong") })
    }

    func TestSkipped(t *testing.T) { t.Skip("no database") }

    type CartSuite struct{}

    func (s *CartSuite) TestTotal() {}

    func TestCart(t *testing.T) {
        t.Run("TestTotal", func(t *testing.T) { new(CartSuite).TestTotal() })
    }
  shop/a_test.go: |
    package shop_test

    import "testing"

    func TestSame(t *testing.T) { t.Fatal("wrong") }
  broken/a_test.go: |
    package broken

    import "testing"

    func TestSame(t *testing.T) { Absent() }
  go.mod: |
    module example.com/shop

    go 1.21
results:
- |
  <testsuites tests="8" failures="4" errors="0">
    <testsuite tests="0" failures="0" name="" />
    <testsuite tests="7" failures="2" name="example.com/shop">
      <testcase classname="example.com/shop" name="TestRows/bad/one">
        <failure message="Failed" type="">=== RUN   TestRows/bad/one
      a_test.go:9: wrong</failure>
      </testcase>
      <testcase classname="example.com/shop" name="TestRows">
        <failure message="Failed" type="">=== RUN   TestRows
  --- FAIL: TestRows (0.00s)</failure>
      </testcase>
      <testcase classname="example.com/shop" name="TestSkipped">
        <skipped message="=== RUN   TestSkipped&#10;    a_test.go:12: no database&#10;--- SKIP: TestSkipped (0.00s)" />
      </testcase>
      <testcase classname="example.com/shop" name="TestSame" />
      <testcase classname="example.com/shop" name="TestRows/good_one" />
      <testcase classname="example.com/shop" name="TestCart/TestTotal" />
      <testcase classname="example.com/shop" name="TestCart" />
    </testsuite>
    <testsuite tests="0" failures="0" name="example.com/shop/broken">
      <testcase classname="" name="TestMain">
        <failure message="Failed" type="">FAIL example.com/shop/broken [build failed]</failure>
      </testcase>
    </testsuite>
    <testsuite tests="1" failures="1" name="example.com/shop/shop">
      <testcase classname="example.com/shop/shop" name="TestSame">
        <failure message="Failed" type="">=== RUN   TestSame
      a_test.go:5: wrong</failure>
      </testcase>
    </testsuite>
  </testsuites>
expected:
  a_test.go:
    TestSame: passed
    TestRows: failed
    TestSkipped: skipped
    CartSuite.TestTotal: passed
    TestCart: passed
  shop/a_test.go:
    TestSame: failed
  broken/a_test.go:
    TestSame: missing
