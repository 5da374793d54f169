expression: [Core/Tax/Deep.cs, "namespace Shop.Tax; class NAME { int x = ", "; }"]
manifests: [Core/Core.csproj, Directory.Build.props]
findings_if_new: [[undeclared-dependency, Shop.Tests/RatesTests.cs], [left-unused, Web/Footer.cs]]
project:
  Directory.Build.props: |
    <Project>
      <PropertyGroup><ImplicitUsings>enable</ImplicitUsings><DefineConstants>FAST</DefineConstants></PropertyGroup>
    </Project>
  Core/Core.csproj: |
    <Project Sdk="Microsoft.NET.Sdk">
      <ItemGroup><Compile Remove="Old/**" /><Compile Include="..\Shared\Text.cs" /></ItemGroup>
    </Project>
  Web/Web.csproj: |
    <Project Sdk="Microsoft.NET.Sdk">
      <ItemGroup>
        <ProjectReference Include="..\Core\Core.csproj" />
        <Using Include="Shop.Carts" />
      </ItemGroup>
    </Project>
  Shop.Tests/Shop.Tests.csproj: |
    <Project ToolsVersion="15.0" xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
      <ItemGroup><Compile Include="RatesTests.cs" /><ProjectReference Include="../Web/Web.csproj" /></ItemGroup>
    </Project>
  Shared/Text.cs: |
    namespace Shop;

    public static class Text
    {
        public static string Slug(this string text) => text;
        public static IEnumerable<T> Chunk<T>(this IEnumerable<T> all, int size) => all;
    }
  Core/Old/Rates.cs: |
    namespace Shop.Tax { public class Rates { int Old() => 1; } }
  Core/Tax/Rates.cs: |
    namespace Shop
    {
        namespace Tax
        {
            public enum Region { Home, Abroad }

            public sealed class AuditedAttribute(int level) : Attribute
            {
                public string By { get; set; }
            }

            public static class Rates
            {
                public const int Standard = 20;

                public static int Rate(Region region) => region switch { Region.Home => Standard, _ => 5 };

                public static int Round(int cents, bool up = false) { return cents; }
            }
        }
    }
  Core/Carts/Item.cs: |
    namespace Shop.Carts;

    public record Item(string Sku, int Price)
    {
        public string Note { get; init; }
        public static Item Free(string sku) => new(sku, 0) { Note = "free" };
    }

    public struct Weight { public int Grams() => 1; }

    public delegate Item Maker(string sku);
  Core/Carts/Basket.cs: |
    namespace Shop.Carts;

    public static class Basket
    {
        public static int Most() => 9;
    }
  Core/Carts/BasketOfT.cs: |
    namespace Shop.Carts;

    public abstract class Basket<T> : IDisposable
    {
        protected readonly List<T> items = new();

        protected Basket(int size) {}

        public event Action Changed;
        public T this[int index] => items[index];
        public T First() => items[0];
        public void Add(params T[] more) { Changed?.Invoke(); }
        void IDisposable.Dispose() {}
    }
  Core/Carts/Cart.cs: |
    using Shop.Tax;
    using static Shop.Tax.Rates;

    namespace Shop.Carts;

    public partial class Cart : Basket<Item>
    {
        public Cart() : base(Basket.Most()) {}

        [Audited(1, By = "tax")]
        public int Total(Region region)
        {
            var sum = Twice(First().Price);
            foreach (var item in items) sum += item.Price;
            return Rates.Round(sum * Rate(region), up: true);

            int Twice(int n) => n * 2;
        }
    }
  Core/Carts/Cart.Labels.cs: |
    namespace Shop.Carts;

    public partial class Cart
    {
        public string Label() => "cart".Slug();
        Cart Same(bool async) =>
    #if FAST
            Twin(async);
    #else
            Twin(!async);
    #endif
        Cart Twin(bool deep) => this;
        public Task<Weight?> Weigh(out Item top) => throw new();
    #if FAST
        public int Speed(Span<int> all)
    #else
        public int Speed(int[] all)
    #endif
        {
    #if FAST
            return 1;
    #else
            return Total(default);
    #endif
        }
    }

    public static class CartExtensions
    {
        public static Cart Cleared(this Cart cart) => cart;
    }
  Web/Usings.cs: |
    global using Where = Shop.Tax.Region;
  Web/Program.cs: |
    var page = new Shop.Web.Page(new Cart());
    await page.Show(args);
  Web/Page.cs: |
    namespace Shop.Web;

    public class Page(Cart cart) : Control
    {
        public Cart Cart => cart;

        public async Task<string> Show(object given)
        {
            if (given is Item { Note: null } item) cart.Add(item, Item.Free("gift"));
            var weight = await cart.Weigh(out Item top);
            Focus(weight.Value.Grams(), nameof(cart.Label), args: given);
            return cart?.Cleared().Total(Where.Home) + top.Sku;
        }
    }
  Web/Footer.cs: |
    namespace Shop.Web;

    class Footer
    {
        string Text(Page page) { return page.Cart.Label(); }
        object Rows(List<int> all) => all.Chunk(2);
    }
  Shop.Tests/RatesTests.cs: |
    using Shop.Tax;
    using Xunit;

    namespace Shop.Tests;

    public class RatesTests
    {
        [Fact]
        public void Home()
        {
            Assert.Equal(20, Rates.Rate(Region.Home));
            Rates.Standard.Should().Be(20);
        }

        [TestCase(1)]
        public void Rounds(int cents) { Rates.Round(cents).ShouldBe(1); }
    }
symbols:
  Core/Carts/BasketOfT.cs::Basket: "class: public abstract class Basket<T> : IDisposable"
  Core/Carts/BasketOfT.cs::Basket.this[]: "property: public T this[int index]"
  Core/Carts/BasketOfT.cs::Basket.Changed: "field: public event Action Changed"
  Core/Carts/Cart.cs::Cart: "class: public partial class Cart : Basket<Item>"
  Core/Carts/Cart.Labels.cs::Cart: null
  Core/Carts/Cart.cs::Cart.Total: "method: public int Total(Region region)"
  Core/Carts/Cart.cs::Cart.Total.Twice: "function: int Twice(int n)"
  Core/Carts/Item.cs::Item.Price: "property: int Price"
  Core/Carts/Item.cs::Maker: "type: public delegate Item Maker(string sku)"
  Core/Carts/Item.cs::Weight: "struct: public struct Weight"
  Core/Tax/Rates.cs::Rates.Standard: "constant: public const int Standard"
calls:
  - Cart.Labels.cs::Cart.Label -> Text.cs::Text.Slug
  - Cart.Labels.cs::Cart.Same -> Cart.Labels.cs::Cart.Twin
  - Cart.Labels.cs::Cart.Speed -> Cart.cs::Cart.Total
  - Cart.cs::Cart.Cart -> Basket.cs::Basket.Most
  - Cart.cs::Cart.Cart -> BasketOfT.cs::Basket.Basket
  - Cart.cs::Cart.Total -> BasketOfT.cs::Basket.First
  - Cart.cs::Cart.Total -> Cart.cs::Cart.Total.Twice
  - Cart.cs::Cart.Total -> Rates.cs::AuditedAttribute
  - Cart.cs::Cart.Total -> Rates.cs::Rates.Rate
  - Cart.cs::Cart.Total -> Rates.cs::Rates.Round
  - Footer.cs::Footer.Rows -> Text.cs::Text.Chunk
  - Footer.cs::Footer.Text -> Cart.Labels.cs::Cart.Label
  - Item.cs::Item.Free -> Item.cs::Item
  - Page.cs::Page.Show -> BasketOfT.cs::Basket.Add
  - Page.cs::Page.Show -> Cart.Labels.cs::Cart.Weigh
  - Page.cs::Page.Show -> Cart.Labels.cs::CartExtensions.Cleared
  - Page.cs::Page.Show -> Cart.cs::Cart.Total
  - Page.cs::Page.Show -> Item.cs::Item.Free
  - Page.cs::Page.Show -> Item.cs::Weight.Grams
  - Program.cs -> Cart.cs::Cart
  - Program.cs -> Cart.cs::Cart.Cart
  - Program.cs -> Page.cs::Page
  - Program.cs -> Page.cs::Page.Show
  - RatesTests.cs::RatesTests.Home -> Rates.cs::Rates.Rate
  - RatesTests.cs::RatesTests.Rounds -> Rates.cs::Rates.Round
changes:
  - id: a part's method and an extension are renamed, and .NET supplies another
    files:
      &labels Core/Carts/Cart.Labels.cs: ["Label()", "Title()"]
      &text Shared/Text.cs: ["Slug", "Dashed", "Chunk", "Pieces"]
    findings:
      - [dangling-reference, *labels, 5, '`Text.Slug` in Shared/Text.cs was renamed to `Text.Dashed`']
      - [dangling-reference, &footer Web/Footer.cs, 5, '`Cart.Label` in Core/Carts/Cart.Labels.cs was renamed to `Cart.Title`']
      - [dangling-reference, &page Web/Page.cs, 11, '`Cart.Label` in Core/Carts/Cart.Labels.cs was renamed to `Cart.Title`']
  - id: an attribute, an initialized property and a namesake with no type parameter go
    files:
      &rates Core/Tax/Rates.cs: ["AuditedAttribute", "CheckedAttribute"]
      &item Core/Carts/Item.cs: ["public string Note { get; init; }", ""]
      Core/Carts/Basket.cs: null
    findings:
      - [dangling-reference, &cart Core/Carts/Cart.cs, 8, '`Basket` was removed from Core/Carts/Basket.cs']
      - [dangling-reference, *cart, 10, '`AuditedAttribute` in Core/Tax/Rates.cs was renamed to `CheckedAttribute`']
      - [dangling-reference, *item, 6, '`Item.Note` was removed from Core/Carts/Item.cs']
      - [dangling-reference, *page, 9, '`Item.Note` was removed from Core/Carts/Item.cs']
  - id: a global using and a project's using go
    files: {Web/Usings.cs: null, &web Web/Web.csproj: ['<Using Include="Shop.Carts" />', ""]}
    findings:
      - [dangling-reference, *page, 3, Web/Page.cs no longer imports `Cart`]
      - [dangling-reference, *page, 9, Web/Page.cs no longer imports `Item`]
      - [dangling-reference, *page, 12, Web/Page.cs no longer imports `Where`]
      - [dangling-reference, &program Web/Program.cs, 1, Web/Program.cs no longer imports `Cart`]
  - id: constructors gain parameters, and a named one is renamed
    files:
      *item : ["int Price", "int Price, int Count"]
      *page : ["Page(Cart cart)", "Page(Cart cart, int width)"]
      *rates : ["bool up", "bool away"]
    findings:
      - [broken-call, *cart, 15, 'this call of `Rates.Round` passes `up`, which it does not take']
      - [broken-call, *item, 6, this call of `Item` does not pass `Count`]
      - [broken-call, *program, 1, this call of `Page` does not pass `width`]
  - id: new code names what is not there
    files:
      *footer : ["Label()", "Label() + page.Cart.First().Cost()"]
      *labels : ["return Total(default);", "return Describe();"]
      *rates : ["namespace Shop\n", "using Shop.Coupons;\nnamespace Shop\n"]
      Core/Sound.cs: |
        [OptionsValidator] partial class Rules { object Run() => Validate(1); }
        partial class Rules {}
        record Line(int Width);
        record Wide(int Size) : Line(Size * 2), IAsyncDisposable
        {
            public static implicit operator int(Wide w) => w.ConfigureAwait(false).GetHashCode();
        }
    findings:
      - [dangling-reference, *footer, 5, '`Item` has no `Cost`']
      - [dangling-reference, *labels, 23, '`Cart` has no `Describe`']
      - [dangling-reference, *rates, 1, Shop has no `Coupons`]
  - id: what a generator, markup, a library or an unbuilt branch may explain is no fault
    base:
      Core/Polyfill.cs: "namespace System.Threading { class Gate {} }\nnamespace Shop { class Door { Gate gate; } }\n"
      Web/User.cs: "namespace Shop.Web;\nclass User {}\n"
      Core/Use.cs: "class Use { Gate gate; }\n"
    files:
      Core/Polyfill.cs: null
      Core/Core.csproj: ["<ItemGroup>", '<ItemGroup><PackageReference Include="Some.Generator" />']
      *labels : ["return 1;", "InitializeComponent(); return Generated.Count;"]
      *page : ["top.Sku", "top.Dump() + User.Identity + top.ToString()"]
      *item : ["public string Note", "#if LEGACY\nint Old() => Gone();\n#endif\npublic string Note"]
      Core/Old/Rates.cs: ["=> 1", "=> Vanished(1)"]
  - id: a method moves between parts, and one gains optional arguments
    files:
      *labels : ['public string Label() => "cart".Slug();', ""]
      *cart : ["public Cart()", "public string Label() => \"cart\".Slug();\npublic Cart()"]
      *rates : ["Region region)", "Region region, int year = 0, params int[] more)"]
    spec: {touches: [*cart, *labels, *rates]}
  - id: namespaces form a cycle, which a test cannot
    files:
      *rates : ["{ return cents; }", "{ return Carts.Item.Free(null).Price; }"]
      &test Shop.Tests/RatesTests.cs: ["[Fact]", "Web.Page page;\n[Fact]"]
    findings:
      - [new-cycle, *rates, 18, 'this closes a cycle of 2 namespaces: `Shop` and `Shop.Carts`']
  - id: a layer is crossed by an extension method
    base: {gate.toml: "layers = ['Shared/**', 'Core/Tax/**']"}
    files: {*rates : ["{ return cents; }", '{ return "a".Slug().Length; }']}
    findings:
      - [import-denied, *rates, 18, 'the layer `Core/Tax/**` may not import `Shared/**`, which is above it']
  - id: callers, initializers, usings, helpers and tests follow on
    spec:
      touches: [{file: *rates, symbols: [Shop.Tax.Rates.Rate]}]
      breaking_changes:
        renamed_symbols: [{from: Rates.Round, to: Rates.Nearest}]
        removed_symbols: [Item.Note]
    base: {*page : "namespace Shop.Web;\npublic class Page { object Make() => new Item(\"a\", 1) { Note = \"b\" }; }\n"}
    files:
      *rates :
        - "Region region)"
        - "Region region, CultureInfo culture)"
        - "namespace Shop\n"
        - "using System.Globalization;\n\nnamespace Shop\n"
        - "public static int Round("
        - "static int Extra() => 1;\npublic static int Nearest("
        - "_ => 5"
        - "_ => Extra()"
      *item : ["public string Note { get; init; }", "", ' { Note = "free" }', " { }"]
      *page : ['Note = "b"', ""]
      *cart : ["Rates.Round(sum * Rate(region)", "Rates.Nearest(sum * Rate(region, null)"]
      *test : ["(Region.Home)", "(Region.Home, null)", "Rates.Round(", "Rates.Nearest(", "[Fact]", "[Fact] public void More() { Assert.NotNull(Region.Abroad); }\n[Fact]"]
  - id: one needed edit excuses no other
    spec: {touches: [{file: *rates, symbols: [Rates.Rate]}]}
    files:
      *rates : ["Region region)", "Region region, int to = 0)", "= 20", "= 21"]
      *cart : ["sum * Rate(region)", "sum + Rate(region, 5)"]
    findings:
      - [file-out-of-scope, *cart, 11, the spec does not name this file]
      - [symbol-out-of-scope, *rates, 14, in this file the spec names only `Rates.Rate`]
  - id: layout, comments and regions are cosmetic, and strings and other directives are not
    spec: {touches: [*footer]}
    files:
      *rates : ["    ", "\t", "public const", "#region Sums\n/// <summary>Tax.</summary>\npublic const", "{ return cents; }", "{\n return cents; // as is\n}\n#endregion"]
      *text : ["namespace Shop;", "namespace Shop\n{", "=> all;", "=> all;\n}"]
      *cart : ['"tax"', '"tax "']
      *item : ["namespace", "#pragma warning disable CS8618\nnamespace"]
      *labels : ["    return 1;\n#else\n", "#else\n    return 1;\n"]
    findings:
      - [file-out-of-scope, *cart, 11, the spec does not name this file]
      - [file-out-of-scope, *item, 1, the spec does not name this file]
      - [file-out-of-scope, *labels, 15, the spec does not name this file]
      - [guard-lowered, *item, 1, 'the file was checked, and now `#pragma warning disable CS8618` holds for all of it']
  - id: a syntax error is no broken reference
    files: {*rates : [": Attribute\n        {", ": Attribute"]}
    findings:
      - [incomplete, *rates, 7, 'this code could not be parsed, so its symbols and references were not checked']
  - id: a public method goes unannounced
    base: {*footer : "namespace Shop.Web;\npublic class Footer {\n  public void A() {}\n  internal void B() {}\n}\n"}
    spec: {touches: [*footer]}
    files: {*footer : ["  public void A() {}\n", "", "  internal void B() {}\n", ""]}
    findings:
      - [undeclared-removal, *footer, null, the public symbol `Footer.A` is removed]
  - id: a test is skipped
    files: {*test : ["[Fact]", '[Fact(Skip = "later")]']}
    findings:
      - [test-weakened, *test, 9, '`RatesTests.Home` is now skipped, or expected to fail: now `Skip = "later"`']
  - id: a test is ignored
    files: {*test : ["[TestCase(1)]", '[TestCase(1), Ignore("later")]']}
    findings:
      - [test-weakened, *test, 16, '`RatesTests.Rounds` is now skipped, or expected to fail: now `Ignore("later")`']
  - id: a test loses a fluent assertion
    files: {*test : ["Rates.Standard.Should().Be(20);", ""]}
    findings:
      - [test-weakened, *test, 9, '`RatesTests.Home` lost an assertion: was `Rates.Standard.Should().Be(20)`']
  - id: a part of a partial class goes, and the class stays
    base: {&part Core/Carts/Cart.Old.cs: "namespace Shop.Carts;\npublic partial class Cart { void Old() {} }\n"}
    spec: {touches: [*part]}
    files: {*part : null}
  - id: a positional pattern of constants is no call
    files:
      Core/Point.cs: |
        record Point(int X, int Y) { bool IsHome(object o) => o is Point(0, 0) or not Point(1, 1); }
  - id: a generic class extends its namesake with another parameter
    files:
      Core/Pair.cs: |
        class Pair<V> { public V Value; }
        class Pair<K, V> : Pair<V> { }
        class Left { }
        class Right { int Size; int F(Pair<Left, Right> pair) => pair.Value.Size; }
  - id: an assertion gives way to one that cannot fail, with a message
    files: {*test : ["Rates.Standard.Should().Be(20);", 'Assert.True(true, "fine");']}
    findings:
      - [test-weakened, *test, 12, '`RatesTests.Home` has an assertion that can no longer fail: was `Rates.Standard.Should().Be(20)`, now `Assert.True(true, "fine")`']
