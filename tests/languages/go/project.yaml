expression: [tax/deep.go, "package tax\n\nvar NAME = ", "\n"]
manifests: [go.mod, go.work]
project:
  go.mod: |
    module example.com/shop/v2

    go 1.26

    require (
        example.com/coins v1.0.0 // kept here
        github.com/stretchr/testify v1.9.0
    )

    replace example.com/coins => ./third/money
  third/money/go.mod: "module example.com/coins\n"
  third/money/cents.go: |
    package cash

    type Cents int

    func (c Cents) Round() Cents { return c }
  tax/tax.go: |
    package tax

    import "example.com/coins"

    type Region int

    const (
        Home Region = iota
        Abroad
    )

    func Rate(region Region) int {
        return region.reduced() + offset(1)
    }

    func Split(total int) (cash.Cents, error) { return cash.Cents(total), nil }

    func Join(part cash.Cents, _ error) int { return int(part.Round()) }
  tax/region.go: |
    package tax

    func (r Region) reduced() int { return 0x1F }

    func (r Region) Code() string { return "home" }
  tax/offset_unix.go: |
    //go:build unix

    package tax

    func offset(days int) int { return days }
  tax/offset_windows.go: |
    package tax

    func offset(days int, zones ...string) int { return days }
  tax/export_test.go: |
    package tax

    func Reduced(r Region) int { return r.reduced() }
  tax/tax_test.go: |
    package tax_test

    import (
        "fmt"
        "testing"

        . "example.com/shop/v2/tax"
        "github.com/stretchr/testify/require"
    )

    func TestRate(t *testing.T) {
        for _, c := range []struct {
            region Region
            want   int
        }{
            {region: Home, want: 32},
            {region: Abroad, want: 32},
        } {
            if Rate(c.region) != c.want {
                t.Errorf("in %s", c.region.Code())
            }
        }
        require.Equal(t, 31, Reduced(Home))
    }

    func ExampleJoin() {
        fmt.Println(Join(Split(4)))
        // Output:
        // 4
    }
  cart/basket.go: |
    package cart

    import "sync"

    type Basket[T any] struct {
        sync.Mutex
        items []T
    }

    func (b *Basket[E]) First() E { return b.items[0] }

    func (b *Basket[E]) Label() string { return "basket" }

    func Empty[T any](size int) *Basket[T] { return &Basket[T]{items: make([]T, size)} }
  cart/item.go: |
    package cart

    type Priced interface {
        Price() int
    }

    type Item struct {
        Name string
        Cost int
    }

    type (
        Ware  = Item
        Items []*Item
        Gift  Item
    )

    func (w Ware) Price() int { return w.Cost }

    func (g Gift) Wrap() string { return g.Name }
  cart/cart.go: |
    package cart

    import "example.com/shop/v2/tax"

    type Cart struct {
        *Basket[Item]
        Arrivals chan Gift
        ByName   map[string]Priced
    }

    func New() (*Cart, error) { return &Cart{Basket: Empty[Item](4)}, nil }

    func Stock() Items { return Items{{Name: "pen"}} }

    func (c *Cart) Total(region tax.Region) int {
        c.Lock()
        return c.First().Price() * tax.Rate(region)
    }

    func (c *Cart) Label() string { return "cart" }
  web/page.go: |
    package web

    import (
        "net/http"

        shopping "example.com/shop/v2/cart"
        _ "example.com/shop/v2/tax"
    )

    type Page struct {
        http.Server
    }

    func (p Page) Show(given any) int {
        cart, _ := shopping.New()
        switch v := given.(type) {
        case shopping.Priced:
            return v.Price()
        case shopping.Gift, nil:
            p.Close()
        }
        (<-cart.Arrivals).Wrap()
        new(shopping.Cart).Label()
        return (*shopping.Cart).Total(cart, 0)
    }
  web/footer.go: |
    package web

    import "example.com/shop/v2/cart"

    func Footer() int { return cart.Stock()[0].Price() }

    func Sample() cart.Item { return cart.Item{Name: "ink", Cost: 2} }
symbols:
  cart/basket.go::Basket: "struct: type Basket[T any] struct"
  cart/basket.go::Basket.Mutex: "field: sync.Mutex"
  cart/cart.go::Cart.Total: "method: func (c *Cart) Total(region tax.Region) int"
  cart/item.go::Items: "type: type Items []*Item"
  cart/item.go::Priced.Price: "method: Price() int"
  tax/tax.go::Home: "constant: const Home Region"
  tax/tax.go::Split: "function: func Split(total int) (cash.Cents, error)"
calls:
  - cart.go::Cart.Total -> basket.go::Basket.First
  - cart.go::Cart.Total -> item.go::Ware.Price
  - cart.go::Cart.Total -> tax.go::Rate
  - cart.go::New -> basket.go::Empty
  - export_test.go::Reduced -> region.go::Region.reduced
  - footer.go::Footer -> cart.go::Stock
  - footer.go::Footer -> item.go::Ware.Price
  - page.go::Page.Show -> cart.go::Cart.Label
  - page.go::Page.Show -> cart.go::Cart.Total
  - page.go::Page.Show -> cart.go::New
  - page.go::Page.Show -> item.go::Gift.Wrap
  - page.go::Page.Show -> item.go::Priced.Price
  - tax.go::Join -> cents.go::Cents.Round
  - tax.go::Rate -> offset_unix.go::offset
  - tax.go::Rate -> region.go::Region.reduced
  - tax_test.go::ExampleJoin -> tax.go::Join
  - tax_test.go::ExampleJoin -> tax.go::Split
  - tax_test.go::TestRate -> export_test.go::Reduced
  - tax_test.go::TestRate -> region.go::Region.Code
  - tax_test.go::TestRate -> tax.go::Rate
changes:
  - id: a method and a field are renamed, beside a generator that is not
    base: {cart/mocks.go: "package cart\n\n//go:generate mockgen . Priced\n"}
    files:
      &region tax/region.go: ["Code()", "Name()"]
      &item cart/item.go: ["Name", "Title"]
    findings:
      - [dangling-reference, &cart cart/cart.go, 13, '`Item.Name` in cart/item.go was renamed to `Item.Title`']
      - [dangling-reference, &test tax/tax_test.go, 20, '`Region.Code` in tax/region.go was renamed to `Region.Name`']
      - [dangling-reference, &footer web/footer.go, 7, '`Item.Name` in cart/item.go was renamed to `Item.Title`']
  - id: a defined type holds something else
    files: {*item : ["Items []*Item", "Items []*Gift"]}
    findings:
      - [dangling-reference, *footer, 5, '`Gift` no longer offers `Price`']
  - id: a package is renamed, and another goes
    files:
      third/money/cents.go: ["package cash", "package money"]
      *cart : null
      *item : null
      &basket cart/basket.go: null
    findings:
      - [dangling-reference, &tax tax/tax.go, 16, tax/tax.go no longer has `cash`]
      - [dangling-reference, *footer, 3, '`example.com/shop/v2/cart` is gone']
      - [dangling-reference, &page web/page.go, 6, '`example.com/shop/v2/cart` is gone']
  - id: a function and a method gain a parameter
    files:
      *tax : ["Rate(region Region)", "Rate(region Region, year int)"]
      *cart : ["Total(region tax.Region)", "Total(region, origin tax.Region)"]
    findings:
      - [broken-call, *cart, 17, this call of `Rate` does not pass `year`]
      - [broken-call, *test, 19, this call of `Rate` does not pass `year`]
      - [broken-call, *page, 24, this call of `Cart.Total` does not pass `origin`]
  - id: new code uses what is not there
    files:
      *footer : ["Price()", "Weight()"]
      *cart : ["tax.Rate(region)", "tax.Reduced(region)"]
      *region : ["0x1F", "offset()"]
      *basket : ['import "sync"', "import (\n\"sync\"\n_ \"example.com/shop/v2/coupon\"\n)"]
      *item : ["g.Name", "describe(g)"]
      *tax : ["offset(1)", "Join(Rate(Home))"]
    findings:
      - [broken-call, *tax, 13, this call of `Join` does not pass `_`]
      - [broken-call, *region, 3, this call of `offset` does not pass `days`]
      - [dangling-reference, *basket, 5, there is no module `example.com/shop/v2/coupon`]
      - [dangling-reference, *cart, 17, example.com/shop/v2/tax has no `Reduced`]
      - [dangling-reference, *item, 20, example.com/shop/v2/cart has no `describe`]
      - [dangling-reference, *footer, 5, '`Item` has no `Weight`']
  - id: what is generated, foreign or never built is no fault
    findings:
      - [undeclared-dependency, edge/edge.go, 11, '`example.org/oddly-named` is imported, but go.mod has no such package']
    base: {.gitignore: "/web/assets_gen.go\n/api/\n"}
    files:
      *footer : ["Price()", "Price() + len(assets)"]
      *tax : ["offset(1)", "offset(1, 2)"]
      rpc/rpc.go: "package rpc\n\n//go:generate protoc rpc.proto\n\nvar _ = NewClient()\n"
      rpc/testdata/broken.go: "package broken\n\nfunc f() { f(g(), 1) }\n"
      edge/edge.go: |
        package edge

        // int twice(int);
        import "C"

        import (
            "bytes"
            "io"

            "example.com/shop/v2/api"
            "example.org/oddly-named"
        )

        type Log struct{ bytes.Buffer }
        type Names map[string]int
        type Source interface{ Open() }
        type file struct{}

        const (key = "key")

        func (file) Open() {}
        func open() (file, error) { return file{}, nil }
        func (file) As[T any](value T) T { return value }
        func sum(a, b, c, d, e, f, g, h, i, j, k int) int

        func Run(log Log, source io.ReadCloser, bytes *bytes.Buffer) {
            source, err := open()
            _, _, _ = source.Close(), Names{key: 1}, new(len(key))
            println(log.Len(), C.twice(sum(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)), bytes.Cap(), err)
            other.Call(api.Version)
        }
  - id: functions move within their package, and a method is promoted
    files:
      *region : null
      tax/regions.go: "package tax\n\nfunc (r Region) reduced() int { return 0x1F }\n"
      *tax : ["func Rate", "func (r Region) Code() string { return \"home\" }\n\nfunc Rate"]
      *cart : ['func (c *Cart) Label() string { return "cart" }', ""]
    spec: {touches: [tax, *cart]}
  - id: packages form a cycle
    files: {*region : ["package tax\n", "package tax\n\nimport _ \"example.com/shop/v2/web\"\n"]}
    findings:
      - [new-cycle, *region, 3, 'this closes a cycle of 2 packages: `example.com/shop/v2/tax` and `example.com/shop/v2/web`']
  - id: tests, scripts and separate builds make no cycle
    files:
      *test : ['"fmt"', "\"fmt\"\n_ \"example.com/shop/v2/web\""]
      tax/gen.go: "//go:build ignore\n\npackage main\n\nimport _ \"example.com/shop/v2/web\"\n"
      up/up_linux.go: "package up\n\nimport _ \"example.com/shop/v2/down\"\n"
      down/down.go: "//go:build !unix\n\npackage down\n\nimport _ \"example.com/shop/v2/up\"\n"
  - id: a denied import is added, and an old one gains a file
    base: {gate.toml: "[[deny]]\nfrom = 'web/**'\nto = 'tax/**'\n"}
    files:
      *footer : ["import ", "import _ \"example.com/shop/v2/tax\"\nimport "]
      tax/more.go: "package tax\n"
    findings:
      - [import-denied, *footer, 3, '`web/**` may not import `tax/**`']
  - id: callers, imports, helpers, literals and tests follow on
    spec:
      touches: [{file: *tax, symbols: [Rate]}, {file: *item, symbols: [Item]}, {file: *footer, symbols: [Footer]}]
      breaking_changes: {renamed_symbols: [{from: Cart.Label, to: Cart.Title}]}
    files:
      *tax :
        - "Rate(region Region)"
        - "Rate(region Region, year time.Month)"
        - 'import "example.com/coins"'
        - "import (\n\"time\"\n\n\"example.com/coins\"\n)\n\nconst (\nleap = 1\n)\n\nfunc extra() int { return leap }"
        - "offset(1)"
        - "offset(1) + extra()"
      *item : ["Cost int", "Cost int\n    Grams int"]
      *cart : ["tax.Rate(region)", "tax.Rate(region, 1)", "Label", "Title"]
      *page : ["Label", "Title"]
      *footer : ["Cost: 2", "Cost: 2, Grams: 9", "import ", "import \"example.com/coins\"\nimport ", "Price()", "Price() + int(cash.Cents(1))"]
      *test : ["Rate(c.region)", "Rate(c.region, 1)"]
      tax/more_test.go: "package tax\n\nimport \"testing\"\n\nfunc TestMore(t *testing.T) { t.Log(Abroad) }\n"
  - id: methods follow a renamed type, and imports a moved package
    base:
      util/util.go: &util "package util\n\nfunc Zero() int { return 0 }\n"
      web/zero.go: "package web\n\nimport \"example.com/shop/v2/util\"\n\nvar zero = util.Zero()\n"
    spec:
      touches: [util, {file: *tax, symbols: [Region]}]
      creates: [internal/util/util.go]
      breaking_changes: {renamed_symbols: [{from: Region, to: Zone}]}
    files:
      util/util.go: null
      internal/util/util.go: *util
      web/zero.go: [v2/util, v2/internal/util]
      *tax : &zone [Region, Zone]
      *region : *zone
      *cart : *zone
      *test : *zone
      tax/export_test.go: *zone
  - id: one needed edit excuses no other
    spec: {touches: [{file: *tax, symbols: [Rate]}]}
    files:
      *tax : ["Rate(region Region)", "Rate(region Region, more ...int)", "Cents(total)", "Cents(-total)"]
      *cart : ["* tax.Rate(region)", "+ tax.Rate(region, 1)"]
      *test : ["func ExampleJoin", "func TestMain(m *testing.M) {}\n\nfunc ExampleJoin"]
    findings:
      - [file-out-of-scope, *cart, 15, the spec does not name this file]
      - [file-out-of-scope, *test, 26, the spec does not name this file]
      - [symbol-out-of-scope, *tax, 16, in this file the spec names only `Rate`]
      - [test-gamed, *test, 26, '`TestMain` never runs the tests: `func TestMain(m *testing.M) {}`']
  - id: what gofmt changes is cosmetic
    base:
      *region : "package tax\nimport (\"os\"; \"io\"\n)\nfunc (r Region) reduced() (int) { if (r > 0) { return 0X1F; }; return 1E3 }\n"
    spec: {touches: [*footer]}
    files:
      *region : |
        package tax

        import (
            "io"
            "os"
        )

        // reduced is the lower rate.
        func (r Region) reduced() int {
            if r > 0 {
                return 0x1F
            }
            return 1e3
        }
      *cart : ["    ", "\t", "Empty[Item](4)}", "Empty[Item](4),\n}"]
      *footer : ["Cost: 2", "Cost: 3"]
  - id: comments that tools obey are not cosmetic, nor is the order of an iota
    base:
      &native web/native.go: "package web\n\n// #define SIZE 1\nimport \"C\"\n"
    spec: {touches: [*footer]}
    files:
      *native : ["SIZE 1", "SIZE 2"]
      &unix tax/offset_unix.go: ["build unix", "build linux"]
      *region : ["func (r Region) Code", "//go:noinline\nfunc (r Region) Code"]
      *cart : ["c.Lock()", "c.Lock() //nolint:staticcheck"]
      *test : ["// 4", "// 5"]
      *tax : ["Home Region = iota\n    Abroad", "Home Region = iota\n    _\n    Abroad"]
    findings:
      - [file-out-of-scope, *cart, 15, the spec does not name this file]
      - [file-out-of-scope, *unix, 1, the spec does not name this file]
      - [file-out-of-scope, *region, 6, the spec does not name this file]
      - [file-out-of-scope, *tax, 9, the spec does not name this file]
      - [file-out-of-scope, *test, 26, the spec does not name this file]
      - [file-out-of-scope, *native, 3, the spec does not name this file]
  - id: an exported function goes unannounced
    base: {*footer : "package web\n\nfunc Old() {}\n\nfunc old() {}\n"}
    spec: {touches: [*footer]}
    files: {*footer : "package web\n"}
    findings:
      - [undeclared-removal, *footer, null, the public symbol `Old` is removed]
  - id: a test is skipped
    files: {*test : ["    for _, c", "    t.Skip()\n    for _, c"]}
    findings:
      - [test-weakened, *test, 11, '`TestRate` is now skipped, or expected to fail: now `t.Skip()`']
  - id: tests lose a row, an assertion and their output
    base:
      &one web/a_test.go: "package web\n\nfunc TestA(t *testing.T) {\nassert.True(t, Footer() > 0)\nt.Fatal()\n}\n"
      &two web/b_test.go: "package web\n\nfunc Example() {\nprintln(Footer())\n// Output: 0\n}\n"
      &three web/c_test.go: "package web\n\nfunc (s *Suite) TestC() {\ns.Equal(0, Footer())\n}\n"
    files:
      *test : ["        {region: Abroad, want: 32},\n", ""]
      *one : ["assert.True(t, Footer() > 0)\n", ""]
      *two : ["// Output: 0\n", ""]
      *three : ["s.Equal(0, Footer())", "Footer()"]
    findings:
      - [test-weakened, *test, 11, '`TestRate` lost a row: was `{region: Abroad, want: 32}`']
      - [test-weakened, *one, 3, '`TestA` lost an assertion: was `assert.True(t, Footer() > 0)`']
      - [test-weakened, *two, 3, '`Example` no longer asserts anything: was `func Example() { println(Footer()) // Output: 0 }`']
      - [test-weakened, *three, 3, '`Suite.TestC` no longer asserts anything: was `s.Equal(0, Footer())`']
  - id: an embedded type's package is not called what its path suggests
    findings:
      - [undeclared-dependency, web/store.go, 3, '`example.org/bbolt` is imported, but go.mod has no such package']
    files:
      web/store.go: |
        package web

        import "example.org/bbolt"

        type Store struct{ *bolt.DB }

        func open(s Store) { s.Update() }
  - id: a file for another compiler uses that one's library, and closes no cycle with gc's
    base: {tax/gc.go: "//go:build gc\n\npackage tax\n\nimport _ \"example.com/shop/v2/low\"\n", low/low.go: "package low\n"}
    files:
      low/gccgo.go: |
        //go:build gccgo

        package low

        import "example.com/shop/v2/tax"

        func dir() string { return tax.ToolDir + lookUp() }
      web/any.go: "//go:build gc || gccgo\n\npackage web\n\nfunc dir() { lookUp() }\n"
    findings:
      - [dangling-reference, web/any.go, 5, example.com/shop/v2/web has no `lookUp`]
