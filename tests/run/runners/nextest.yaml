# What cargo-nextest wrote for these files, without times and stack traces.
files:
  src/lib.rs: |
    mod cart;

    #[cfg(test)]
    mod tests {
        #[test]
        fn same() {}

        #[test]
        #[ignore]
        fn skipped() {}

        #[test]
        fn flaky() {
            assert_eq!(std::env::var("NEXTEST_ATTEMPT").unwrap(), "2");
        }
    }
  src/cart/mod.rs: |
    #[cfg(test)]
    mod tests {
        #[test]
        fn same() {
            assert_eq!(1, 2);
        }
    }
  src/main.rs: |
    fn main() {}

    #[cfg(test)]
    mod tests {
        #[test]
        fn same() {
            panic!("wrong");
        }
    }
  tests/api.rs: |
    #[test]
    fn same() {}
  tests/web/main.rs: |
    mod pages;

    #[test]
    fn same() {
        panic!("wrong");
    }
  tests/web/pages.rs: |
    #[test]
    fn same() {}
  Cargo.toml: |
    [package]
    name = "my-shop"
    version = "0.1.0"
    edition = "2021"
results:
- |
  <testsuites name="nextest-run" tests="7" failures="3" errors="0">
    <testsuite name="my-shop" tests="3" disabled="0" errors="0" failures="1">
      <testcase name="tests::flaky" classname="my-shop">
        <flakyFailure message="thread 'tests::flaky' (1450) panicked at src/lib.rs:14:9" type="test failure with exit code 101">thread 'tests::flaky' (1450) panicked at src/lib.rs:14:9:
  assertion `left == right` failed</flakyFailure>
      </testcase>
      <testcase name="tests::same" classname="my-shop" />
      <testcase name="cart::tests::same" classname="my-shop">
        <failure message="thread 'cart::tests::same' (1452) panicked at src/cart/mod.rs:5:9" type="test failure with exit code 101">thread 'cart::tests::same' (1452) panicked at src/cart/mod.rs:5:9:
  assertion `left == right` failed</failure>
        <rerunFailure message="thread 'cart::tests::same' (1629) panicked at src/cart/mod.rs:5:9" type="test failure with exit code 101">thread 'cart::tests::same' (1629) panicked at src/cart/mod.rs:5:9:
  assertion `left == right` failed</rerunFailure>
      </testcase>
    </testsuite>
    <testsuite name="my-shop::api" tests="1" disabled="0" errors="0" failures="0">
      <testcase name="same" classname="my-shop::api" />
    </testsuite>
    <testsuite name="my-shop::web" tests="2" disabled="0" errors="0" failures="1">
      <testcase name="pages::same" classname="my-shop::web" />
      <testcase name="same" classname="my-shop::web">
        <failure message="thread 'same' (1699) panicked at tests/web/main.rs:5:5" type="test failure with exit code 101">thread 'same' (1699) panicked at tests/web/main.rs:5:5:
  wrong</failure>
        <rerunFailure message="thread 'same' (1909) panicked at tests/web/main.rs:5:5" type="test failure with exit code 101">thread 'same' (1909) panicked at tests/web/main.rs:5:5:
  wrong</rerunFailure>
      </testcase>
    </testsuite>
    <testsuite name="my-shop::bin/my-shop" tests="1" disabled="0" errors="0" failures="1">
      <testcase name="tests::same" classname="my-shop::bin/my-shop">
        <failure message="thread 'tests::same' (1863) panicked at src/main.rs:7:9" type="test failure with exit code 101">thread 'tests::same' (1863) panicked at src/main.rs:7:9:
  wrong</failure>
        <rerunFailure message="thread 'tests::same' (2063) panicked at src/main.rs:7:9" type="test failure with exit code 101">thread 'tests::same' (2063) panicked at src/main.rs:7:9:
  wrong</rerunFailure>
      </testcase>
    </testsuite>
  </testsuites>
expected:
  src/lib.rs:
    tests.same: passed
    tests.skipped: missing
    tests.flaky: passed
  src/cart/mod.rs:
    tests.same: failed
  src/main.rs:
    tests.same: failed
  tests/api.rs:
    same: passed
  tests/web/main.rs:
    same: failed
  tests/web/pages.rs:
    same: passed
