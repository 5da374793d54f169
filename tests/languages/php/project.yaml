expression: [src/Tax/Deep.php, '<?php namespace Shop\Tax; class NAME { function f($a) { return ', "; } }"]
manifests: [composer.json]
findings_if_new: [[undeclared-dependency, src/Web/Page.php]]
project:
  composer.json: |
    {"name": "acme/shop", "require": {"psr/log": "*"},
     "autoload": {"psr-4": {"Shop\\": "src/"}, "files": ["src/helpers.php"]}}
  src/helpers.php: |
    <?php
    const CURRENCY = 'EUR';

    if (! function_exists('money')) {
        function money(int $cents, string $unit = CURRENCY) { return "$cents $unit"; }
    }
  src/Tax/Tax.php: |
    <?php

    namespace Shop\Tax;

    final class Tax
    {
        public const STANDARD = 20;

        public static function rate(Region $region): int
        {
            return $region === Region::Home ? self::STANDARD : $region->reduced();
        }

        public static function round(int $cents): int { return $cents; }
    }
  src/Tax/Region.php: |
    <?php

    namespace Shop\Tax;

    enum Region: int
    {
        case Home = 0;
        case Abroad = 5;

        public function reduced(): int { return $this->value + count(self::cases()); }
    }
  src/Cart/Item.php: |
    <?php

    namespace Shop\Cart;

    class Item
    {
        public function __construct(readonly string $sku, private int $price = 0) {}

        public static function free(string $sku): static { return new static($sku); }

        public function price(): int { return $this->price; }
    }
  src/Cart/Labels.php: |
    <?php

    namespace Shop\Cart;

    trait Labels
    {
        public function label(): string { return 'cart' . $this->suffix(); }
    }
  src/Cart/Basket.php: |
    <?php

    namespace Shop\Cart;

    abstract class Basket implements \Countable
    {
        /** @var Item[] */
        protected $items = [];

        public function __construct(int $size) {}

        public function first(): ?Item { return $this->items[0]; }

        public function count(): int { return $this->weigh(); }
    }
  src/Cart/Cart.php: |
    <?php

    namespace Shop\Cart;

    use Shop\Tax\{Region, Tax as Duty};

    class Cart extends Basket
    {
        use Labels { label as caption; }

        public function total(Region $region): string
        {
            $sum = 0;
            foreach ($this->items as $item) {
                $sum += $item->price();
            }
            return money(Duty::round($sum * Duty::rate($region)));
        }

        private function suffix() { return parent::count(); }
    }
  src/Web/Page.php: |
    <?php

    namespace Shop\Web;

    use Shop\Cart\Cart;
    use Shop\Tax;

    #[\Framework\Route('/')]
    class Page extends \Framework\Controller
    {
        public function __construct(private Cart $cart = new Cart(4)) {}

        public function cart(): Cart { return $this->cart; }

        public function show($given)
        {
            $held = \Shop\Cart\Item::free('gift');
            $later = fn () => $held->price();
            $held = $this->cart;
            $view = new class($held) {
                public function __construct(private Cart $cart) {}

                public function run() { return $this->cart->caption(); }
            };
            return $this->render($view->run(), $held->total(region: Tax\Region::Home));
        }
    }
  views/footer.php: |
    <?php function footer(Shop\Web\Page $page) { return $page->cart()->LABEL(); } ?>
    <footer> Bye</footer>
  index.php: |
    <?php
    require __DIR__ . '/views/footer.php';
  tests/TaxTest.php: |
    <?php

    namespace Tests;

    use Shop\Tax\Region;
    use Shop\Tax\Tax;

    class TaxTest extends \PHPUnit\Framework\TestCase
    {
        /** @test */
        public function home()
        {
            $this->assertSame(20, Tax::rate(Region::Home));
            $this->assertSame(20, Tax::STANDARD);
        }
    }
  tests/ItemTest.php: |
    <?php

    describe('an item', function () {
        it('is free', function () {
            expect(Shop\Cart\Item::free('a')->sku)->toBeString()->toBe('a');
        });
    });
symbols:
  src/Cart/Basket.php::Basket: 'class: abstract class Basket implements \Countable'
  src/Cart/Basket.php::Basket.items: "field: protected $items"
  src/Cart/Cart.php::Cart.total: "method: public function total(Region $region): string"
  src/Cart/Item.php::Item.sku: "field: string $sku"
  src/Cart/Labels.php::Labels: "trait: trait Labels"
  src/Tax/Region.php::Region.Home: "constant: case Home"
  src/Web/Page.php::Page: 'class: class Page extends \Framework\Controller'
  src/helpers.php::CURRENCY: "constant: const CURRENCY"
  tests/ItemTest.php::an item.is free: "test: it('is free'"
calls:
  - Cart.php::Cart.suffix -> Basket.php::Basket.count
  - Cart.php::Cart.total -> Item.php::Item.price
  - Cart.php::Cart.total -> Tax.php::Tax.rate
  - Cart.php::Cart.total -> Tax.php::Tax.round
  - Cart.php::Cart.total -> helpers.php::money
  - Item.php::Item.free -> Item.php::Item
  - Item.php::Item.free -> Item.php::Item.__construct
  - ItemTest.php::an item.is free -> Item.php::Item.free
  - Page.php::Page.__construct -> Basket.php::Basket.__construct
  - Page.php::Page.__construct -> Cart.php::Cart
  - Page.php::Page.show -> Cart.php::Cart.total
  - Page.php::Page.show -> Item.php::Item.free
  - Page.php::Page.show -> Item.php::Item.price
  - Page.php::Page.show -> Page.php::Page.show.new class
  - Page.php::Page.show -> Page.php::Page.show.new class.__construct
  - Page.php::Page.show -> Page.php::Page.show.new class.run
  - Page.php::Page.show.new class.run -> Labels.php::Labels.label
  - Tax.php::Tax.rate -> Region.php::Region.reduced
  - TaxTest.php::TaxTest.home -> Tax.php::Tax.rate
  - footer.php::footer -> Labels.php::Labels.label
  - footer.php::footer -> Page.php::Page.cart
changes:
  - id: a trait's method, a function and a property are renamed
    files:
      &labels src/Cart/Labels.php: ["label()", "title()"]
      &helpers src/helpers.php: [money, cash]
      &item src/Cart/Item.php: ["readonly string $sku", "readonly string $code"]
    findings:
      - [dangling-reference, &cart src/Cart/Cart.php, 17, '`money` in src/helpers.php was renamed to `cash`']
      - [dangling-reference, &pest tests/ItemTest.php, 5, '`Item.sku` in src/Cart/Item.php was renamed to `Item.code`']
      - [dangling-reference, &footer views/footer.php, 1, '`Labels.label` in src/Cart/Labels.php was renamed to `Labels.title`']
  - id: a class, an enum case and an included file go
    files:
      *item : null
      *footer : null
      &region src/Tax/Region.php: ["case Home", "case Local"]
    findings:
      - [dangling-reference, index.php, 2, views/footer.php was removed]
      - [dangling-reference, &basket src/Cart/Basket.php, 12, '`Item` was removed from src/Cart/Item.php']
      - [dangling-reference, &page src/Web/Page.php, 17, '`Item` was removed from src/Cart/Item.php']
      - [dangling-reference, *page, 25, '`Region.Home` in src/Tax/Region.php was renamed to `Region.Local`']
      - [dangling-reference, &tax src/Tax/Tax.php, 11, '`Region.Home` in src/Tax/Region.php was renamed to `Region.Local`']
      - [dangling-reference, *pest, 5, '`Item` was removed from src/Cart/Item.php']
      - [dangling-reference, &test tests/TaxTest.php, 13, '`Region.Home` in src/Tax/Region.php was renamed to `Region.Local`']
  - id: an inherited constructor gains a parameter, and one that is named is renamed
    files:
      *basket : ["int $size", "int $size, int $most"]
      *tax : ["Region $region)", "Region $region, int $year)"]
      *pest : ["free('a')", "free(code: 'a')"]
      *item : ["return $this->price;", "return $this->free = self::free();"]
    findings:
      - [broken-call, *cart, 17, this call of `Tax.rate` does not pass `year`]
      - [broken-call, *item, 11, this call of `Item.free` does not pass `sku`]
      - [broken-call, *page, 11, this call of `Basket.__construct` does not pass `most`]
      - [broken-call, *pest, 5, 'this call of `Item.free` passes `code`, which it does not take']
      - [broken-call, *test, 13, this call of `Tax.rate` does not pass `year`]
  - id: new code names what is not there, and an import is dropped
    files:
      *cart : ["parent::count()", "$this->first()->cost()"]
      *tax : ["return $cents;", 'return new \Shop\Coupons\Coupon();']
      *page : ['use Shop\Cart\Cart;', ""]
      index.php: [footer, header]
    findings:
      - [dangling-reference, index.php, 2, there is no module `views/header.php`]
      - [dangling-reference, *cart, 20, '`Item` has no `cost`']
      - [dangling-reference, *page, 11, Shop\Web has no `Cart`]
      - [dangling-reference, *tax, 14, Shop\Coupons has no `Coupon`]
  - id: what PHP allows is no fault
    base:
      src/Web/Old.php: '<?php namespace Shop\Web; class Old {} function time() {} class Legacy {}'
      vendor/acme/lib/Lib.php: '<?php namespace Acme; class Lib {}'
      src/Web/Uses.php: |
        <?php
        namespace Shop\Web;
        use Shop\Web\Old as Unused;
        function uses($x) {
            try { return [Old::class, $x instanceof Old, time(), new Legacy(), new \Acme\Lib]; } catch (Old $e) {}
        }
    files:
      src/Web/Old.php: '<?php namespace Shop\Web; class_alias(Page::class, Legacy::class);'
      vendor/acme/lib/Lib.php: null
      src/Web/Magic.php: |
        <?php
        namespace Shop\Web;
        use Shop\Cart\{Cart, Item};
        use Shop\Tax\Tax;
        /** @mixin Cart */
        class Proxy { function __construct(readonly private int $size = 0) {} }
        class Facade { public static function __callStatic($name, $given) {} }
        function swap(&$value) {}
        class Magic {
            /** @param Item $said */
            function run(Cart $cart, Item $item, $said, array $given) {
                Facade::anything((new Proxy)->total(), Tax::ROUND(1, 2), Tax::round(...$given));
                $said->anything(Tax::round(...), $cart->extra, $cart->expects());
                if (method_exists($cart, 'clear')) { $cart->clear(); }
                if (class_exists(Plugin::class)) { new Plugin(); }
                if ($item instanceof \Stringable) { $item->__toString(); }
                $it = new Item('a');
                while ($given) { $it->next(); $it = $given[0]; }
                $one = $two = new Item('a');
                $three = new Item('a');
                $four = new Item('a');
                $set = function () use (&$three) { $this->elsewhere(); };
                swap($four);
                if ($given) { $one = $cart; }
                return [$one->first(), $three->first(), $four->first(), new \Psr\Log\NullLogger];
            }
        }
  - id: the autoloader chooses between two classes of one name
    base:
      legacy/Tax.php: '<?php namespace Shop\Tax; class Tax { static function round($a) {} }'
    files: {legacy/Tax.php: ["$a", "$a, $b"]}
  - id: namespaces form a cycle
    files: {*tax : ["{ return $cents; }", '{ return \Shop\Cart\Item::free("a")->price(); }']}
    findings:
      - [new-cycle, *tax, 14, 'this closes a cycle of 2 namespaces: `Shop\Tax` and `Shop\Cart`']
  - id: a layer is crossed with no import
    base: {gate.toml: "layers = ['src/Tax/Tax.php', 'src/Tax/Region.php']"}
    files: {*region : ["$this->value", "Tax::STANDARD"]}
    findings:
      - [import-denied, *region, 10, 'the layer `src/Tax/Region.php` may not import `src/Tax/Tax.php`, which is above it']
  - id: callers, imports, helpers and tests follow on
    findings:
      - [undeclared-dependency, src/Tax/Tax.php, 6, '`Calendar\Late` is imported, but composer.json has no such package']
    spec:
      touches: [{file: *tax, symbols: ["Tax::rate"]}, {file: *item, symbols: [Item.__construct]}]
      breaking_changes: {renamed_symbols: [{from: Tax.round, to: Tax.nearest}]}
    files:
      *tax :
        - "Region $region)"
        - "Region $region, ?Year $year)"
        - "final class"
        - "use Calendar\\Year;\nuse Calendar\\Late;\n\nfinal class"
        - "public static function rate"
        - "/** @throws Late */\n    public static function rate"
        - "round(int $cents): int { return $cents; }"
        - "nearest(int $cents): int { return $cents; }\n    static function extra() { return 1; }"
        - "self::STANDARD"
        - "self::STANDARD + self::extra()"
      *item : ["$price = 0", "$price = 0, public int $weight = 0"]
      *cart : ["Duty::round($sum * Duty::rate($region))", "Duty::nearest($sum * Duty::rate($region, null))"]
      *test : ["(Region::Home)", "(Region::Home, null)", "    /** @test */", "    public function testMore() { $this->assertTrue(Region::Abroad); }\n    /** @test */"]
      tests/NewTest.php: "<?php\ndeclare(strict_types=1);\nnamespace Tests;\nuse Shop\\Tax\\Tax;\nit('rounds', fn () => expect(Tax::nearest(1))->toBe(1));\n"
  - id: the users of a class follow it to another namespace
    spec: {touches: [*page], creates: [src/Http/Page.php]}
    files:
      *page : null
      src/Http/Page.php: |
        <?php

        namespace Shop\Http;

        use Shop\Cart\Cart;
        use Shop\Tax;

        #[\Framework\Route('/')]
        class Page extends \Framework\Controller
        {
            public function __construct(private Cart $cart = new Cart(4)) {}

            public function cart(): Cart { return $this->cart; }

            public function show($given) { return $this->render(Tax\Region::Home); }
        }
      *footer : [Web, Http]
      src/Cli/Show.php: [Web, Http]
    base:
      src/Cli/Show.php: "<?php\nnamespace Shop\\Cli;\nuse Shop\\Web\\Page;\nfunction show(Page $page) {}\n"
  - id: one needed edit excuses no other
    spec: {touches: [{file: *tax, symbols: [Tax.round]}]}
    files:
      *tax : ["int $cents", "int $cents, int $to", "= 20", "= 21"]
      *cart : ["money(Duty::round($sum * Duty::rate($region))", "money(-Duty::round($sum * Duty::rate($region), 5)"]
    findings:
      - [file-out-of-scope, *cart, 11, the spec does not name this file]
      - [symbol-out-of-scope, *tax, 7, in this file the spec names only `Tax.round`]
  - id: what a formatter changes is cosmetic, and output and annotations are not
    spec: {touches: [index.php]}
    files:
      *tax : ["    ", "\t", "final class", "/** Taxes.\n * @see Region\n */\nFINAL class", "{ return $cents; }", "{\n return $cents; # as is\n}"]
      *basket : ["= []", "= array()", "@var Item[]", "@var list<Item>"]
      *page : ["'gift'", '"gift"', "use Shop\\Cart\\Cart;\nuse Shop\\Tax;", "use Shop\\Tax;\nuse Shop\\Cart\\Cart;"]
      *labels : ["'cart'", "'cart '"]
      *footer : ["<footer>", " <footer>"]
      *item : ["class Item", "/**\n * @ORM\\Entity\n */\nclass Item"]
      *cart : ["$sum = 0;", "$sum = 0; // @phpstan-ignore-line"]
    findings:
      - [file-out-of-scope, *cart, 11, the spec does not name this file]
      - [file-out-of-scope, *footer, null, the spec does not name this file]
      - [file-out-of-scope, *item, 8, the spec does not name this file]
      - [file-out-of-scope, *labels, 7, the spec does not name this file]
  - id: a public method goes unannounced
    base: {*footer : "<?php\nclass Footer {\n  function a() {}\n  private function b() {}\n}\n"}
    spec: {touches: [*footer]}
    files: {*footer : ["  function a() {}\n", "", "  private function b() {}\n", ""]}
    findings:
      - [undeclared-removal, *footer, null, the public symbol `Footer.a` is removed]
  - id: tests are skipped, or no longer marked
    files:
      *test : ["/** @test */", ""]
      *pest : ["    });", "    })->skip();"]
    findings:
      - [test-weakened, *pest, 4, '`an item.is free` is now skipped, or expected to fail: now `->skip()`']
      - [test-weakened, *test, null, '`TaxTest.home` was deleted, or is no longer collected: was `$this->assertSame(20, Tax::rate(Region::Home))`']
  - id: tests lose assertions
    files:
      *test : ["$this->assertSame(20, Tax::STANDARD);", ""]
      *pest : ["->toBe('a')", ""]
    findings:
      - [test-weakened, *pest, 4, '`an item.is free` lost an assertion: was `expect(Shop\Cart\Item::free(''a'')->sku)->toBeString()->toBe(''a'')`']
      - [test-weakened, *test, 11, '`TaxTest.home` lost an assertion: was `$this->assertSame(20, Tax::STANDARD)`']
  - id: expectations are merged into an exception object, and one loses its message
    base:
      &merged tests/MergedTest.php: |
        <?php
        class MergedTest extends TestCase {
            function testIt() {
                $this->expectException(Oops::class);
                $this->expectExceptionMessage('no');
            }
        }
      &vaguer tests/VaguerTest.php: |
        <?php
        class VaguerTest extends TestCase {
            function testOther() { $this->expectExceptionObject(new Late('soon')); }
        }
    files:
      *merged : ["$this->expectException(Oops::class);", "", "Message('no')", "Object(new Oops('no'))"]
      *vaguer : ["Object(new Late('soon'))", "(Late::class)"]
    findings:
      - [test-weakened, *vaguer, 3, '`VaguerTest.testOther` lost an assertion: was `$this->expectExceptionObject(new Late(''soon''))`']
  - id: one function gains an optional parameter, and another a required one
    base:
      &both src/both.php: "<?php\nfunction wider($a) {}\nfunction stricter($a) {}\n"
      src/wider.php: "<?php\nwider(1);\n"
      &caller src/stricter.php: "<?php\nStricter(1);\n"
    files: {*both : ["wider($a", "wider($a, $b = 1", "stricter($a", "stricter($a, $b"]}
    findings:
      - [broken-call, *caller, 2, this call of `stricter` does not pass `b`]
