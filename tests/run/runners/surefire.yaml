# What Surefire wrote for these files, without times and stack traces.
files:
  src/test/java/shop/CartTest.java: |
    package shop;

    import static org.junit.jupiter.api.Assertions.*;

    import org.junit.jupiter.api.*;
    import org.junit.jupiter.params.ParameterizedTest;
    import org.junit.jupiter.params.provider.ValueSource;

    class CartTest extends Shared {
        static int tries;

        @Test @DisplayName("A title") void same() { assertTrue(true); }
        @ParameterizedTest @ValueSource(ints = {1, 2}) void rows(int n) { assertEquals(1, n); }
        @Test @Disabled void skipped() { assertTrue(true); }
        @Test void flaky() { assertEquals(1, tries++); }

        @Nested class Empty {
            @Test void same() { assertTrue(false); }
        }
    }
  src/test/java/shop/Shared.java: |
    package shop;

    abstract class Shared {
        @org.junit.jupiter.api.Test void inherited() {}
    }
  src/test/java/shop/web/CartTest.java: |
    package shop.web;

    class CartTest {
        @org.junit.jupiter.api.Test void same() { throw new IllegalStateException("wrong"); }
    }
results:
- |
  <testsuite name="shop.CartTest$Empty" tests="3" errors="0" skipped="0" failures="2">
    <testcase name="inherited" classname="shop.CartTest" />
    <testcase name="rows(int)[1]" classname="shop.CartTest" />
    <testcase name="rows(int)[2]" classname="shop.CartTest">
      <failure message="expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;1&gt; but was: &lt;2&gt;
   at shop.CartTest.rows(CartTest.java:13)</failure>
      <rerunFailure message="expected: &lt;1&gt; but was: &lt;2&gt;" type="org.opentest4j.AssertionFailedError" />
    </testcase>
    <testcase name="same" classname="shop.CartTest" />
    <testcase name="flaky" classname="shop.CartTest">
      <flakyFailure message="expected: &lt;1&gt; but was: &lt;0&gt;" type="org.opentest4j.AssertionFailedError" />
    </testcase>
    <testcase name="skipped" classname="shop.CartTest">
      <skipped message="void shop.CartTest.skipped() is @Disabled" />
    </testcase>
    <testcase name="same" classname="shop.CartTest$Empty">
      <failure message="expected: &lt;true&gt; but was: &lt;false&gt;" type="org.opentest4j.AssertionFailedError">org.opentest4j.AssertionFailedError: expected: &lt;true&gt; but was: &lt;false&gt;
   at shop.CartTest$Empty.same(CartTest.java:18)</failure>
      <rerunFailure message="expected: &lt;true&gt; but was: &lt;false&gt;" type="org.opentest4j.AssertionFailedError" />
    </testcase>
  </testsuite>
- |
  <testsuite name="shop.CartTest" tests="0" errors="0" skipped="0" failures="0" />
- |
  <testsuite name="shop.web.CartTest" tests="1" errors="1" skipped="0" failures="0">
    <testcase name="same" classname="shop.web.CartTest">
      <error message="wrong" type="java.lang.IllegalStateException">java.lang.IllegalStateException: wrong
   at shop.web.CartTest.same(CartTest.java:4)</error>
      <rerunError message="wrong" type="java.lang.IllegalStateException" />
    </testcase>
  </testsuite>
expected:
  src/test/java/shop/CartTest.java:
    CartTest.same: passed
    CartTest.rows: failed
    CartTest.skipped: skipped
    CartTest.flaky: passed
    CartTest.Empty.same: failed
  src/test/java/shop/Shared.java:
    Shared.inherited: passed
  src/test/java/shop/web/CartTest.java:
    CartTest.same: failed
