expression: [core/src/main/java/shop/tax/Deep.java, "package shop.tax; class NAME { int x = ", "; }"]
manifests: [core/pom.xml]
findings_if_new: [[left-unused, web/src/main/java/shop/web/Footer.java]]
project:
  core/pom.xml: <project><artifactId>core</artifactId></project>
  web/pom.xml: |
    <project><artifactId>web</artifactId>
      <dependencies><dependency><artifactId>core</artifactId></dependency></dependencies>
    </project>
  core/src/main/java/shop/tax/Tax.java: |
    package shop.tax;

    public final class Tax {
        public static final int STANDARD = 20;

        public static int rate(Region region) {
            switch (region) {
                case HOME: return STANDARD;
                default: return region.reduced();
            }
        }

        public static int round(int cents) { return cents; }
    }
  core/src/main/java/shop/tax/Region.java: |
    package shop.tax;

    public enum Region {
        HOME(0),
        ABROAD(5) {
            @Override int reduced() { return super.reduced() + ordinal(); }
        };

        private final int reduced;

        Region(int reduced) { this.reduced = reduced; }

        int reduced() { return reduced; }
    }
  core/src/main/java/shop/cart/Item.java: |
    package shop.cart;

    public record Item(String sku, int price) {
        public static Item free(String sku) { return new Item(sku, 0); }
    }
  core/src/main/java/shop/cart/Basket.java: |
    package shop.cart;

    import java.util.ArrayList;
    import java.util.List;

    public abstract class Basket<T> {
        protected final List<T> items = new ArrayList<>();

        protected Basket(int size) {}

        public T first() { return items.get(0); }

        public void add(T item) { items.add(item); }
    }
  core/src/main/java/shop/cart/Cart.java: |
    package shop.cart;

    import static shop.tax.Tax.rate;

    import shop.tax.*;

    public class Cart extends Basket<Item> {
        public Cart() { super(4); }

        public void add(Item item, int count) { add(item); }

        public int total(Region region) {
            int sum = first().price();
            for (var item : items) {
                sum += item.price();
            }
            return Tax.round(sum * rate(region));
        }

        public String label() { return "cart"; }
    }
  web/src/main/java/shop/web/Page.java: |
    package shop.web;

    import java.util.function.Supplier;
    import shop.cart.Cart;
    import shop.cart.Item;
    import shop.tax.Region;

    public class Page extends Thread {
        private final Cart cart = new Cart();

        Cart cart() { return cart; }

        public String show(Object given) {
            if (given instanceof Item item) {
                cart.add(item);
            }
            Supplier<String> later = cart::label;
            new Runnable() {
                public void run() { cart().add(Item.free("gift"), 1); }
            }.run();
            setName("page");
            return later.get() + ((Cart) given).total(Region.HOME);
        }
    }
  web/src/main/java/shop/web/Footer.java: |
    package shop.web;

    class Footer {
        String text(Page page) { return page.cart().label(); }
    }
  core/src/test/java/shop/tax/TaxTest.java: |
    package shop.tax;

    import static org.junit.jupiter.api.Assertions.*;

    import org.junit.jupiter.api.Test;

    class TaxTest {
        @Test
        void home() {
            assertEquals(20, Tax.rate(Region.HOME));
            assertEquals(20, Tax.STANDARD);
        }
    }
symbols:
  core/src/main/java/shop/cart/Basket.java::Basket: "class: public abstract class Basket<T>"
  core/src/main/java/shop/cart/Cart.java::Cart.total: "method: public int total(Region region)"
  core/src/main/java/shop/cart/Item.java::Item.price: "field: int price"
  core/src/main/java/shop/tax/Tax.java::Tax.STANDARD: "constant: public static final int STANDARD"
  core/src/test/java/shop/tax/TaxTest.java::TaxTest.home: "method: void home()"
calls:
  - Cart.java::Cart.Cart -> Basket.java::Basket.Basket
  - Cart.java::Cart.add -> Basket.java::Basket.add
  - Cart.java::Cart.total -> Basket.java::Basket.first
  - Cart.java::Cart.total -> Item.java::Item.price
  - Cart.java::Cart.total -> Tax.java::Tax.rate
  - Cart.java::Cart.total -> Tax.java::Tax.round
  - Footer.java::Footer.text -> Cart.java::Cart.label
  - Footer.java::Footer.text -> Page.java::Page.cart
  - Item.java::Item.free -> Item.java::Item
  - Page.java::Page.cart -> Cart.java::Cart
  - Page.java::Page.cart -> Cart.java::Cart.Cart
  - Page.java::Page.show -> Basket.java::Basket.add
  - Page.java::Page.show -> Cart.java::Cart.total
  - Page.java::Page.show.new Runnable.run -> Cart.java::Cart.add
  - Page.java::Page.show.new Runnable.run -> Item.java::Item.free
  - Page.java::Page.show.new Runnable.run -> Page.java::Page.cart
  - Region.java::Region.ABROAD -> Region.java::Region
  - Region.java::Region.ABROAD -> Region.java::Region.Region
  - Region.java::Region.ABROAD.new Region.reduced -> Region.java::Region.reduced
  - Region.java::Region.HOME -> Region.java::Region
  - Region.java::Region.HOME -> Region.java::Region.Region
  - Tax.java::Tax.rate -> Region.java::Region.reduced
  - TaxTest.java::TaxTest.home -> Tax.java::Tax.rate
changes:
  - id: a method is renamed behind a return type
    files: {&cart core/src/main/java/shop/cart/Cart.java: ["label()", "title()"]}
    findings:
      - [dangling-reference, &footer web/src/main/java/shop/web/Footer.java, 4, '`Cart.label` in core/src/main/java/shop/cart/Cart.java was renamed to `Cart.title`']
      - [dangling-reference, &page web/src/main/java/shop/web/Page.java, 17, '`Cart.label` in core/src/main/java/shop/cart/Cart.java was renamed to `Cart.title`']
  - id: a class of the same package and an enum case go
    files:
      &item core/src/main/java/shop/cart/Item.java: null
      &region core/src/main/java/shop/tax/Region.java: ["HOME(0)", "LOCAL(0)"]
    findings:
      - [dangling-reference, *cart, 7, '`Item` was removed from core/src/main/java/shop/cart/Item.java']
      - [dangling-reference, *page, 5, '`Item` was removed from core/src/main/java/shop/cart/Item.java']
      - [dangling-reference, *page, 22, '`Region.HOME` in core/src/main/java/shop/tax/Region.java was renamed to `Region.LOCAL`']
      - [dangling-reference, &tax core/src/main/java/shop/tax/Tax.java, 8, '`Region.HOME` in core/src/main/java/shop/tax/Region.java was renamed to `Region.LOCAL`']
      - [dangling-reference, &test core/src/test/java/shop/tax/TaxTest.java, 10, '`Region.HOME` in core/src/main/java/shop/tax/Region.java was renamed to `Region.LOCAL`']
  - id: a class is rewritten in Kotlin
    files: {*item : null, core/src/main/kotlin/shop/cart/Item.kt: "package shop.cart\nclass Item\n"}
  - id: a constructor and a static import gain a parameter
    files:
      &basket core/src/main/java/shop/cart/Basket.java: ["int size", "int size, int most"]
      *tax : ["Region region", "Region region, int year"]
    findings:
      - [broken-call, *cart, 8, this call of `Basket.Basket` does not pass `most`]
      - [broken-call, *cart, 17, this call of `Tax.rate` does not pass `year`]
      - [broken-call, *test, 10, this call of `Tax.rate` does not pass `year`]
  - id: new code calls what is not there
    files:
      *footer : ["label()", "label() + page.getName() + page.cart().first().cost()"]
      *cart : ['"cart"', 'describe()']
      *tax : ["package shop.tax;", "package shop.tax;\nimport shop.cart.Coupon;"]
    findings:
      - [dangling-reference, *cart, 20, '`Cart` has no `describe`']
      - [dangling-reference, *footer, 4, '`Item` has no `cost`']
      - [dangling-reference, *tax, 2, shop.cart has no `Coupon`]
  - id: what Lombok or a base from outside supplies is no fault
    files:
      *basket : ["import java.util.List;", "import java.util.List;\nimport lombok.Getter;"]
      *footer : ["label()", "getItems() + page.cart().toString() + page.join(1, 2)"]
  - id: a method moves up, and one gains variable arguments
    files:
      *cart : ['public String label() { return "cart"; }', ""]
      *basket : ["public T first()", "public String label() { return null; }\npublic T first()"]
      *tax : ["int cents", "int cents, int... more"]
    spec: {touches: [*cart, *basket, *tax]}
  - id: packages form a cycle
    files: {*tax : ["{ return cents; }", "{ return shop.cart.Item.free(null).price(); }"]}
    findings:
      - [new-cycle, *tax, 13, 'this closes a cycle of 2 packages: `shop.tax` and `shop.cart`']
  - id: a test may use any package
    files: {*test : ["class TaxTest {", "class TaxTest {\n    shop.cart.Cart cart;"]}
  - id: a layer is crossed with no import
    base: {gate.toml: "layers = ['core/**/Tax.java', 'core/**/Region.java']"}
    files: {*region : ["return reduced;", "return Tax.STANDARD;"]}
    findings:
      - [import-denied, *region, 13, 'the layer `core/**/Region.java` may not import `core/**/Tax.java`, which is above it']
  - id: callers, imports, helpers and tests follow on
    spec:
      touches: [{file: *tax, symbols: [shop.tax.Tax.rate]}]
      breaking_changes: {renamed_symbols: [{from: Tax.round, to: Tax.nearest}]}
    files:
      *tax :
        - "Region region"
        - "Region region, Year year"
        - "public final"
        - "import java.time.Year;\nimport java.util.*;\n\npublic final"
        - "round(int cents) { return cents; }"
        - "nearest(int cents) { return cents; }\n    static int extra() { return 1; }"
        - "return STANDARD;"
        - "return STANDARD + extra();"
      *cart : ["Tax.round(sum * rate(region))", "Tax.nearest(sum * rate(region, null))"]
      *test : ["(Region.HOME)", "(Region.HOME, null)", "class TaxTest {", "class TaxTest {\n    @Test void more() { assertNotNull(Region.ABROAD); }"]
  - id: one needed edit excuses no other
    spec: {touches: [{file: *tax, symbols: [Tax.round]}]}
    files:
      *tax : ["int cents", "int cents, int to", "= 20", "= 21"]
      *cart : ["return Tax.round(sum * rate(region))", "return -Tax.round(sum * rate(region), 5)"]
    findings:
      - [file-out-of-scope, *cart, 12, the spec does not name this file]
      - [symbol-out-of-scope, *tax, 4, in this file the spec names only `Tax.round`]
  - id: layout and comments are cosmetic, and a string is not
    spec: {touches: [*footer]}
    files:
      *tax : ["    ", "\t", "public final", "/** Taxes. */\npublic final", "{ return cents; }", "{\n return cents; // as is\n}"]
      *cart : ['"cart"', '"cart "']
    findings:
      - [file-out-of-scope, *cart, 20, the spec does not name this file]
  - id: a public method goes unannounced
    base: {*footer : "package shop.web;\npublic class Footer {\n  public void a() {}\n  void b() {}\n}\n"}
    spec: {touches: [*footer]}
    files: {*footer : ["  public void a() {}\n", "", "  void b() {}\n", ""]}
    findings:
      - [undeclared-removal, *footer, null, the public symbol `Footer.a` is removed]
  - id: a test is disabled
    files: {*test : ["@Test", "@Test @org.junit.jupiter.api.Disabled"]}
    findings:
      - [test-weakened, *test, 9, '`TaxTest.home` is now skipped, or expected to fail: now `@org.junit.jupiter.api.Disabled`']
  - id: a test loses an assertion
    files: {*test : ["assertEquals(20, Tax.STANDARD);", ""]}
    findings:
      - [test-weakened, *test, 9, '`TaxTest.home` lost an assertion: was `assertEquals(20, Tax.STANDARD)`']
  - id: a pattern's variable hides a field only where it has matched
    files:
      core/src/main/java/shop/cart/Sound.java: |
        package shop.cart;
        class Sound {
          Cart it;
          void f(Object o) {
            if (o instanceof Item it && it.price() > 0) { it.price(); } else { it.label(); }
            it.label();
            switch (o) { case Item it: it.price(); break; default: it.label(); }
            if (!(o instanceof Item it) || it.price() > 0) { it.label(); return; }
            it.price();
          }
        }
      &inside core/src/main/java/shop/cart/Inside.java: |
        package shop.cart;
        class Inside { void f(Object o) { if (o instanceof Item it) it.label(); } }
      &after core/src/main/java/shop/cart/After.java: |
        package shop.cart;
        class After { void f(Object o) { if (!(o instanceof Item it)) return; it.label(); } }
    findings:
      - [dangling-reference, *inside, 2, '`Item` has no `label`']
      - [dangling-reference, *after, 2, '`Item` has no `label`']
  - id: private members hide nothing from a subclass, and an unseen base's may
    files:
      core/src/main/java/shop/cart/Entry.java: |
        package shop.cart;
        class Entry { private Item cart; private void log(int level) {} private class Cart {} }
      core/src/main/java/shop/cart/Outer.java: |
        package shop.cart;
        class Outer {
          Cart cart, in;
          void log() {}
          class Sub extends Entry { void f(Cart other) { log(); cart.label(); other.label(); } }
          class Table extends java.util.HashMap<Item, Item> { void f(Entry<Item, Item> e) { e.getKey(); } }
          abstract class Stream extends java.io.FilterInputStream { void f() { in.markSupported(); } }
        }
      Hello.java: "String greet(int times) { return null; }\nvoid main() { greet(1); }\n"
  - id: classes give way to java.lang, a dependency and a generator
    base:
      &lang lib/src/main/java/lib/AutoCloseable.java: "package lib;\ninterface AutoCloseable {}\n"
      &made lib/src/main/java/lib/QUser.java: "package lib;\n@Generated(\"apt\") class QUser {}\n"
      &util lib/src/main/java/lib/util/Text.java: "package lib.util;\npublic class Text {}\n"
      &plain lib/src/main/java/lib/Plain.java: "package lib;\nclass Plain {}\n"
      &gradle lib/build.gradle: "dependencies {}\n"
      lib/src/main/java/lib/User.java: "package lib;\nimport lib.util.Text;\nclass User { AutoCloseable a; QUser q; Text t; }\n"
      &left lib/src/main/java/lib/Left.java: "package lib;\nclass Left { Plain p; }\n"
    files:
      *lang : null
      *made : null
      *util : null
      *plain : null
      *gradle : ["{}", "{ api 'org.lib:util:1.0'; annotationProcessor libs.querydsl }"]
    findings:
      - [dangling-reference, *left, 2, '`Plain` was removed from lib/src/main/java/lib/Plain.java']
  - id: a new file imports a class of another module that the change removes
    base: {&old core/src/main/java/shop/cart/Old.java: "package shop.cart;\npublic class Old {}\n"}
    files:
      *old : null
      &fresh web/src/main/java/shop/web/Fresh.java: "package shop.web;\nimport shop.cart.Old;\nclass Fresh { Old old; }\n"
    findings:
      - [dangling-reference, *fresh, 2, '`Old` was removed from core/src/main/java/shop/cart/Old.java']
  - id: code moves to Kotlin's top level and to Lombok, and an enum's `values` is imported
    base:
      &text core/src/main/java/shop/cart/DB.java: "package shop.cart;\nclass DB { static void pad() {} }\n"
      &user core/src/main/java/shop/cart/User.java: "package shop.cart;\nclass User { int getAge() { return 1; } }\n"
      core/src/main/java/shop/cart/Card.java: "package shop.cart;\nclass Card { void f(User u) { DB.pad(); u.getAge(); } }\n"
    files:
      *text : null
      *user : "package shop.cart;\n@lombok.Getter class User { int age; }\n"
      core/src/main/kotlin/Padding.kt: "@file:JvmName(\"DB\")\npackage shop.cart\nfun pad() {}\n"
      core/src/main/kotlin/money.kt: "package shop.cart\nfun cents() {}\n"
      core/src/main/java/shop/cart/Till.java: |
        package shop.cart;
        import shop.cart.MoneyKt;
        import static shop.tax.Region.*;
        class Till { void f() { values(); } }
