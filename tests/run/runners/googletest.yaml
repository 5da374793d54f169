# What GoogleTest wrote for these files, without times and stack traces.
files:
  cart_test.cc: |
    #include <gtest/gtest.h>

    namespace shop {
    TEST(Cart, Same) { EXPECT_EQ(1, 1); }
    TEST(Tax, Same) { EXPECT_EQ(1, 2); }
    TEST(Cart, DISABLED_Off) { EXPECT_EQ(1, 1); }
    TEST(Cart, Skipped) { GTEST_SKIP() << "no database"; }

    class Rows : public testing::TestWithParam<int> {};
    TEST_P(Rows, IsOne) { EXPECT_EQ(GetParam(), 1); }
    INSTANTIATE_TEST_SUITE_P(Small, Rows, testing::Values(1, 2));

    template <typename T> class Typed : public testing::Test {};
    using Types = testing::Types<int, long>;
    TYPED_TEST_SUITE(Typed, Types);
    TYPED_TEST(Typed, IsZero) { EXPECT_EQ(TypeParam(), 0); }
    }
results:
- |
  <testsuites tests="8" failures="2" disabled="1" errors="0" name="AllTests">
    <testsuite name="Cart" tests="3" failures="0" disabled="1" skipped="1" errors="0">
      <testcase name="Same" file="cart_test.cc" line="4" status="run" result="completed" classname="Cart" />
      <testcase name="DISABLED_Off" file="cart_test.cc" line="6" status="notrun" result="suppressed" classname="Cart" />
      <testcase name="Skipped" file="cart_test.cc" line="7" status="run" result="skipped" classname="Cart">
        <skipped message="cart_test.cc:7&#10;no database">cart_test.cc:7
  no database</skipped>
      </testcase>
    </testsuite>
    <testsuite name="Tax" tests="1" failures="1" disabled="0" skipped="0" errors="0">
      <testcase name="Same" file="cart_test.cc" line="5" status="run" result="completed" classname="Tax">
        <failure message="cart_test.cc:5&#10;Expected equality of these values:&#10;  1" type="">cart_test.cc:5
  Expected equality of these values:</failure>
      </testcase>
    </testsuite>
    <testsuite name="Typed/0" tests="1" failures="0" disabled="0" skipped="0" errors="0">
      <testcase name="IsZero" type_param="int" file="cart_test.cc" line="16" status="run" result="completed" classname="Typed/0" />
    </testsuite>
    <testsuite name="Typed/1" tests="1" failures="0" disabled="0" skipped="0" errors="0">
      <testcase name="IsZero" type_param="long" file="cart_test.cc" line="16" status="run" result="completed" classname="Typed/1" />
    </testsuite>
    <testsuite name="Small/Rows" tests="2" failures="1" disabled="0" skipped="0" errors="0">
      <testcase name="IsOne/0" value_param="1" file="cart_test.cc" line="10" status="run" result="completed" classname="Small/Rows" />
      <testcase name="IsOne/1" value_param="2" file="cart_test.cc" line="10" status="run" result="completed" classname="Small/Rows">
        <failure message="cart_test.cc:10&#10;Expected equality of these values:&#10;  GetParam()" type="">cart_test.cc:10
  Expected equality of these values:</failure>
      </testcase>
    </testsuite>
  </testsuites>
expected:
  cart_test.cc:
    shop.Cart.Same: passed
    shop.Tax.Same: failed
    shop.Cart.DISABLED_Off: skipped
    shop.Cart.Skipped: skipped
    shop.Rows.IsOne: failed
    shop.Typed.IsZero: passed
