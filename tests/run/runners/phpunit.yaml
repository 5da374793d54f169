# What PHPUnit wrote for these files, without times and stack traces.
files:
  tests/CartTest.php: |
    <?php
    namespace Shop\Tests;

    class CartTest extends \PHPUnit\Framework\TestCase
    {
        public function testSame() { $this->assertTrue(true); }

        /** @dataProvider rows */
        public function testRows($n) { $this->assertSame(1, $n); }

        public static function rows() { return [[1], "a named one" => [2]]; }

        public function testSkipped() { $this->markTestSkipped("no database"); }
    }
  tests/Web/CartTest.php: |
    <?php
    namespace Shop\Tests\Web;

    class CartTest extends \PHPUnit\Framework\TestCase
    {
        public function testSame() { $this->assertTrue(false); }
    }
results:
- |
  <testsuites>
    <testsuite name="/ci/shop/tests" tests="5" assertions="4" errors="0" warnings="0" failures="2" skipped="1">
      <testsuite name="Shop\Tests\CartTest" file="/ci/shop/tests/CartTest.php" tests="4" assertions="3" errors="0" warnings="0" failures="1" skipped="1">
        <testcase name="testSame" class="Shop\Tests\CartTest" classname="Shop.Tests.CartTest" file="/ci/shop/tests/CartTest.php" line="6" assertions="1" />
        <testsuite name="Shop\Tests\CartTest::testRows" tests="2" assertions="2" errors="0" warnings="0" failures="1" skipped="0">
          <testcase name="testRows with data set #0" class="Shop\Tests\CartTest" classname="Shop.Tests.CartTest" file="/ci/shop/tests/CartTest.php" line="9" assertions="1" />
          <testcase name="testRows with data set &quot;a named one&quot;" class="Shop\Tests\CartTest" classname="Shop.Tests.CartTest" file="/ci/shop/tests/CartTest.php" line="9" assertions="1">
            <failure type="PHPUnit\Framework\ExpectationFailedException">Shop\Tests\CartTest::testRows with data set "a named one" (2)
  Failed asserting that 2 is identical to 1.</failure>
          </testcase>
        </testsuite>
        <testcase name="testSkipped" class="Shop\Tests\CartTest" classname="Shop.Tests.CartTest" file="/ci/shop/tests/CartTest.php" line="13" assertions="0">
          <skipped />
        </testcase>
      </testsuite>
      <testsuite name="Shop\Tests\Web\CartTest" file="/ci/shop/tests/Web/CartTest.php" tests="1" assertions="1" errors="0" warnings="0" failures="1" skipped="0">
        <testcase name="testSame" class="Shop\Tests\Web\CartTest" classname="Shop.Tests.Web.CartTest" file="/ci/shop/tests/Web/CartTest.php" line="6" assertions="1">
          <failure type="PHPUnit\Framework\ExpectationFailedException">Shop\Tests\Web\CartTest::testSame
  Failed asserting that false is true.</failure>
        </testcase>
      </testsuite>
    </testsuite>
  </testsuites>
expected:
  tests/CartTest.php:
    CartTest.testSame: passed
    CartTest.testRows: failed
    CartTest.testSkipped: skipped
  tests/Web/CartTest.php:
    CartTest.testSame: failed
