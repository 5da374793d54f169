# Not a real run: these are the names that JunitXml.TestLogger's serializer makes, in its three formats.
files:
  Shop.Tests/CartTests.cs: |
    namespace Shop.Tests;
    public class CartTests {
        [Fact] public void Same() { Assert.True(true); }
        [Theory] [InlineData("a.b")] [InlineData("")] public void Rows(string s) { Assert.NotEmpty(s); }
        [Fact(Skip = "no database")] public void Skipped() { Assert.True(true); }
        [Fact] public void Full() { Assert.True(true); }
        public class Empty { [Fact] public void Same() { Assert.True(false); } }
    }
  Shop.Tests/Web/CartTests.cs: |
    namespace Shop.Tests.Web {
        [TestFixture(1)] public class CartTests { [Test] public void Same() { Assert.Fail(); } }
    }
results:
- |
  <testsuites><testsuite name="Shop.Tests.dll">
    <testcase classname="Shop.Tests.CartTests" name="Same" />
    <testcase classname="Shop.Tests.CartTests" name="Rows(s: &quot;a.b&quot;)" />
    <testcase classname="Shop.Tests.CartTests" name="CartTests.Rows(s: &quot;&quot;)"><failure type="failure" message="empty" /></testcase>
    <testcase classname="Shop.Tests.CartTests" name="Skipped"><skipped /></testcase>
    <testcase classname="Shop.Tests.CartTests" name="Shop.Tests.CartTests.Full" />
    <testcase classname="Shop.Tests.CartTests+Empty" name="Same"><failure type="failure" message="false" /></testcase>
    <testcase classname="Shop.Tests.Web.CartTests(1)" name="Same"><failure type="failure" message="" /></testcase>
  </testsuite></testsuites>
expected:
  Shop.Tests/CartTests.cs:
    CartTests.Same: passed
    CartTests.Rows: failed
    CartTests.Skipped: skipped
    CartTests.Full: passed
    CartTests.Empty.Same: failed
  Shop.Tests/Web/CartTests.cs:
    CartTests.Same: failed
