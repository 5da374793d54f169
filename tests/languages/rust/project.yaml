expression: [core/src/bin/deep.rs, "const NAME: u32 = ", "; fn main() {}"]
manifests: [core/Cargo.toml]
project:
  Cargo.toml: |
    [workspace]
    members = ["core", "web"]

    [workspace.dependencies]
    shop = { package = "shop-core", path = "core" }
  core/Cargo.toml: |
    [package]
    name = "shop-core"
    version = "0.1.0"
    edition = "2021"
  web/Cargo.toml: |
    [package]
    name = "web"
    version = "0.1.0"
    edition = "2024"

    [dependencies]
    shop.workspace = true
  core/src/lib.rs: |
    pub mod cart;
    pub mod tax;

    pub use cart::{Cart, Item};
    pub use tax::*;

    #[macro_export]
    macro_rules! cents {
        ($whole:expr) => { $whole * 100 };
    }
  core/src/tax.rs: |
    pub const STANDARD: u32 = 20;

    #[derive(Clone, Copy, Debug)]
    pub enum Region {
        Home,
        Abroad(Zone),
    }

    #[derive(Clone, Copy, Debug)]
    pub struct Zone(pub u32);

    impl Zone {
        pub fn reduced(&self) -> u32 { self.0 }
    }

    pub fn rate(region: Region) -> u32 {
        match region {
            Region::Home => STANDARD,
            Region::Abroad(zone) => zone.reduced(),
        }
    }

    pub fn round(cents: u32) -> u32 { cents }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[test]
        fn home() {
            assert_eq!(rate(Region::Home), 20);
            assert!(STANDARD > 0);
        }
    }
  core/src/cart/mod.rs: |
    mod item;
    mod labels;

    use crate::tax::{self, rate, Region};
    pub use item::{Item, Priced};

    #[derive(Default)]
    pub struct Cart {
        items: Vec<Item>,
    }

    impl Cart {
        pub fn first(&self) -> Option<&Item> { self.items.first() }

        pub fn items(&self) -> usize { self.items.len() }

        pub fn total(&self, region: Region) -> u32 {
            let sum: u32 = self.items.iter().map(|item| item.doubled()).sum();
            tax::round(sum * rate(region))
        }
    }
  core/src/cart/item.rs: |
    pub struct Item {
        pub price: u32,
    }

    pub trait Priced {
        fn price(&self) -> u32;

        fn doubled(&self) -> u32 { self.price() * 2 }
    }

    impl Item {
        pub fn free() -> Self { Self { price: 0 } }
    }

    impl Priced for Item {
        fn price(&self) -> u32 { self.price }
    }
  core/src/cart/labels.rs: |
    impl super::Cart {
        pub fn label(&self) -> String { format!("cart of {}", self.items()) }
    }
  core/tests/gifts.rs: |
    use shop_core::cart::Priced;

    #[test]
    fn gift() {
        assert_eq!(shop_core::Item { price: 1 }.doubled(), 2);
    }
  web/src/main.rs: |
    mod footer;
    #[path = "pages/front.rs"]
    mod page;

    fn main() {
        let page = page::Page::new();
        println!("{} {:?}", footer::text(&page), page.show());
    }
  web/src/pages/front.rs: |
    use std::ops::Deref;
    use std::sync::Arc;

    use shop::cart::Priced;
    use shop::{Cart, Item, Region};

    pub struct Page(Arc<Cart>);

    impl Deref for Page {
        type Target = Cart;

        fn deref(&self) -> &Cart { &self.0 }
    }

    impl Page {
        pub fn new() -> Self { Page(Arc::new(Cart::default())) }

        pub fn show(&self) -> Option<u32> {
            let gifts = vec![Item::free(); 1];
            let first = self.0.first()?.price();
            Some(first + cheapest(&gifts[0]) + self.total(Region::Home) + shop::cents!(1))
        }
    }

    fn cheapest<P>(priced: &P) -> u32 where P: Priced { priced.price() }
  web/src/footer.rs: |
    pub fn text(page: &crate::page::Page) -> String { page.label() }
symbols:
  core/src/cart/item.rs::Item: "struct: pub struct Item"
  core/src/cart/labels.rs::Cart: "impl: impl super::Cart"
  core/src/cart/labels.rs::Cart.label: "method: pub fn label(&self) -> String"
  core/src/lib.rs::cents: "macro: macro_rules! cents"
  core/src/tax.rs::Region.Abroad: "variant: Abroad(Zone)"
  core/src/tax.rs::STANDARD: "constant: pub const STANDARD: u32"
  core/src/tax.rs::tests.home: "function: fn home()"
calls:
  - footer.rs::text -> labels.rs::Cart.label
  - front.rs::Page.new -> front.rs::Page
  - front.rs::Page.show -> front.rs::cheapest
  - front.rs::Page.show -> item.rs::Item.free
  - front.rs::Page.show -> item.rs::Item.price
  - front.rs::Page.show -> mod.rs::Cart.first
  - front.rs::Page.show -> mod.rs::Cart.total
  - front.rs::cheapest -> item.rs::Priced.price
  - gifts.rs::gift -> item.rs::Priced.doubled
  - item.rs::Priced.doubled -> item.rs::Priced.price
  - labels.rs::Cart.label -> mod.rs::Cart.items
  - main.rs::main -> footer.rs::text
  - main.rs::main -> front.rs::Page.new
  - main.rs::main -> front.rs::Page.show
  - mod.rs::Cart.total -> item.rs::Priced.doubled
  - mod.rs::Cart.total -> tax.rs::rate
  - mod.rs::Cart.total -> tax.rs::round
  - tax.rs::rate -> tax.rs::Zone.reduced
  - tax.rs::tests.home -> tax.rs::rate
changes:
  - id: methods go from behind a Deref, and from beside a field of their name
    files:
      &labels core/src/cart/labels.rs: ["label(", "title("]
      &cart core/src/cart/mod.rs: ["pub fn items(&self) -> usize { self.items.len() }", ""]
    findings:
      - [dangling-reference, &footer web/src/footer.rs, 1, '`Cart.label` in core/src/cart/labels.rs was renamed to `Cart.title`']
      - [dangling-reference, *labels, 2, '`Cart` no longer offers `items`']
  - id: a variant, a field and a module's file go
    files:
      &tax core/src/tax.rs: ["Home", "Local"]
      &item core/src/cart/item.rs: ["pub price: u32", "pub cost: u32", "price: 0", "cost: 0", "self.price }", "self.cost }"]
      *footer : null
    findings:
      - [dangling-reference, &gifts core/tests/gifts.rs, 5, '`Item` no longer offers `price`']
      - [dangling-reference, &main web/src/main.rs, 1, web/src/footer.rs was removed]
      - [dangling-reference, &page web/src/pages/front.rs, 21, '`Region.Home` in core/src/tax.rs was renamed to `Region.Local`']
  - id: a glob is no longer passed on, and a macro goes
    base: {*footer : "pub fn text(_: &crate::page::Page) -> u32 { shop::STANDARD }\n", *gifts : "const A: u32 = shop_core::cents!(1);\n"}
    files: {&lib core/src/lib.rs: ["pub use tax::*;", "", "cents", "pence"]}
    findings:
      - [dangling-reference, *footer, 1, core/src/lib.rs no longer offers `STANDARD`]
      - [dangling-reference, *gifts, 1, '`cents` in core/src/lib.rs was renamed to `pence`']
      - [dangling-reference, *page, 5, core/src/lib.rs no longer offers `Region`]
      - [dangling-reference, *page, 21, '`cents` in core/src/lib.rs was renamed to `pence`']
  - id: a function and a trait's default method gain a parameter
    files:
      *tax : ["region: Region", "region: Region, year: u32"]
      *item : ["doubled(&self)", "doubled(&self, times: u32)"]
    findings:
      - [broken-call, *cart, 18, this call of `Priced.doubled` does not pass `times`]
      - [broken-call, *cart, 19, this call of `rate` does not pass `year`]
      - [broken-call, *gifts, 5, this call of `Priced.doubled` does not pass `times`]
      - [broken-call, *tax, 31, this call of `rate` does not pass `year`]
  - id: new code names what is not there, or calls it wrongly
    files:
      *footer : ["page.label()", 'format!("{}", page.first().unwrap().cost())']
      *labels : ["self.items()", "describe()"]
      *tax : ["pub const", "use crate::cart::Coupon;\npub const"]
      *main : ["Page::new()", "Page::new(1)"]
    findings:
      - [broken-call, *main, 6, 'this call of `Page.new` passes 1 positional argument, and it takes 0']
      - [dangling-reference, *footer, 1, '`Item` has no `cost`']
      - [dangling-reference, *labels, 2, core/src/cart/labels.rs neither defines nor imports `describe`]
      - [dangling-reference, *tax, 1, core/src/cart/mod.rs has no `Coupon`]
      - [new-cycle, *tax, 1, 'this closes a cycle of 2 modules: `tax` and `cart`']
  - id: what macros, traits and globs from outside supply is no fault
    findings:
      - [undeclared-dependency, core/src/globbed.rs, 1, '`itertools` is imported, but core/Cargo.toml has no such package']
    files:
      *lib : ["pub mod tax;", "pub mod tax;\nmod made;\nmod globbed;\nmod shadows;"]
      core/src/made.rs: |
        macro_rules! sized { ($t:ty) => { impl $t { pub fn size(&self) {} } }; }
        pub struct Parcel;
        sized!(Parcel);
        include!(concat!(env!("OUT_DIR"), "/rates.rs"));
        #[derive(Builder)]
        pub struct Order;
        fn all() { Parcel.size(); generated(); Order::builder(); OrderBuilder::new(); }
      core/src/globbed.rs: |
        use itertools::*;
        fn all(cart: crate::Cart) { assert_equal(1, 1); cart.tap(); }
      core/src/shadows.rs: |
        pub trait Shown { fn shown(&self) {} }
        impl<T> Shown for T {}
        struct Steps;
        impl Steps { fn take(&mut self) {} }
        impl Iterator for Steps { type Item = u8; fn next(&mut self) -> Option<u8> { None } }
        type Stairs = Steps;
        impl Stairs { fn climb(&self) {} }
        #[cfg(unix)]
        fn open(_: u8) {}
        #[cfg(not(unix))]
        fn open() {}
        enum Pair { Of(u8, u8) }
        trait Backwards: Iterator { fn back(&mut self) -> Option<Self::Item>; }
        struct Hook(fn(u8));
        fn sliced(all: Vec<Hook>, some: std::ops::Range<usize>, row: Row) {
            all[some].len(); all[0].0(1); row[..].iter();
        }
        struct Row(Vec<u8>);
        impl std::ops::Index<std::ops::RangeFull> for Row {
            type Output = [u8];
            fn index(&self, _: std::ops::RangeFull) -> &[u8] { &self.0 }
        }
        fn all(found: Option<fn(u8)>, pair: Pair) {
            Steps.shown(); Steps.climb(); Steps.take(2).count(); Steps::climb(&Steps);
            if let Some(open) = found { open(1) } else { open() }
            assert!(matches!(pair, Pair::Of(..)) || matches!(pair, Pair::Of(_, _)));
            { use std::mem::swap as all; all(&mut 1, &mut 2); }
        }
      core/tests/ui/fails.rs: "fn main() { missing(); main(1); }\n"
  - id: a method moves to another impl, and a derive takes the place of one
    base:
      *item : |
        pub struct Item { pub price: u32 }
        pub trait Priced { fn price(&self) -> u32 { 0 } fn doubled(&self) -> u32 { 0 } }
        impl Priced for Item {}
        impl Item { pub fn free() -> Self { Self::default() } }
        impl Default for Item { fn default() -> Self { Self { price: 0 } } }
    files:
      *item : ["impl Default for Item { fn default() -> Self { Self { price: 0 } } }", "", "pub struct", "#[derive(Default)]\npub struct"]
      *cart : ["pub fn first(&self) -> Option<&Item> { self.items.first() }", ""]
      *labels : ["    pub fn label", "    pub fn first(&self) -> Option<&super::Item> { self.items.first() }\n    pub fn label"]
    spec: {touches: [*item, *cart, *labels]}
  - id: a 2015 import begins at the root
    base:
      old/Cargo.toml: "[package]\nname = 'old'\n[lib]\npath = 'old.rs'\n"
      old/old.rs: "mod a;\nmod b;\n"
      old/a.rs: "use b::run;\nfn go() -> Result<(), ()> { try!(run()); ::b::stop(); Ok(()) }\n"
      old/b.rs: "pub fn run() -> Result<(), ()> { Ok(()) }\npub fn stop() {}\n"
    files: {old/b.rs: ["run()", "run(n: u8)", "stop", "halt"]}
    findings:
      - [broken-call, old/a.rs, 2, this call of `run` does not pass `n`]
      - [dangling-reference, old/a.rs, 2, '`stop` in old/b.rs was renamed to `halt`']
  - id: modules form a cycle with no use
    files: {*tax : ["{ cents }", "{ cents + crate::cart::Item::free().price }"]}
    findings:
      - [new-cycle, *tax, 23, 'this closes a cycle of 2 modules: `tax` and `cart`']
  - id: tests may use any module
    files:
      *tax : ["use super::*;", "use super::*;\n    use crate::cart::Cart;", "pub const", "#[cfg(test)]\nmod checks;\n#[cfg(test)]\nuse crate::cart::Item;\npub const"]
      core/src/tax/checks.rs: "use crate::cart::Cart;\n"
  - id: a layer is crossed
    base: {gate.toml: "layers = ['web/src/footer.rs', 'web/src/pages/**']"}
    files: {*page : ["let gifts", "use crate::footer::text;\n        let gifts"]}
    findings:
      - [import-denied, *page, 19, 'the layer `web/src/pages/**` may not import `web/src/footer.rs`, which is above it']
      - [new-cycle, *page, 19, 'this closes a cycle of 2 modules: `page` and `footer`']
  - id: callers, imports, helpers, literals and tests follow on
    spec:
      touches: [{file: *tax, symbols: [rate]}, {file: *item, symbols: [Item]}]
      creates: [core/src/year.rs]
      breaking_changes: {renamed_symbols: [{from: round, to: nearest}]}
    files:
      core/src/year.rs: "pub struct Year;\n"
      *lib : ["pub mod tax;", "pub mod tax;\npub mod year;"]
      *tax :
        - "region: Region"
        - "region: Region, year: Option<Year>"
        - "pub const"
        - "use crate::year::Year;\n\npub const"
        - "round(cents: u32) -> u32 { cents }"
        - "nearest(cents: u32) -> u32 { cents }\n\nfn extra() -> u32 { 1 }"
        - "=> STANDARD"
        - "=> STANDARD + extra()"
        - "rate(Region::Home)"
        - "rate(Region::Home, None)"
        - "use super::*;"
        - "use super::*;\n\n    #[test]\n    fn more() { assert_eq!(nearest(1), 1); }"
      *item : ["pub price: u32,", "pub price: u32,\n    pub count: u8,", "price: 0", "price: 0, count: 0"]
      *cart : ["tax::round(sum * rate(region))", "tax::nearest(sum * rate(region, None))"]
      *page : ["price: 0", "price: 0, count: 1"]
      *gifts : ["price: 1", "price: 1, count: 1"]
    base:
      *page : |
        use shop::Item;
        pub struct Page;
        impl Page {
            pub fn new() -> Self { Page }
            pub fn label(&self) -> String { String::new() }
            pub fn show(&self) -> Vec<Item> { vec![Item { price: 0 }] }
        }
  - id: an impl elsewhere, re-exports, a trait's import and a module of tests follow on
    base: {*labels : "impl super::Cart {\n    pub fn label(&self) -> String { super::Cart::items(self).to_string() }\n}\n"}
    spec:
      touches: [{file: *tax, symbols: [Zone.reduced]}]
      creates: [{file: *item, symbols: [Gift]}]
      breaking_changes: {renamed_symbols: [{from: Cart, to: Basket, file: *cart}]}
    files:
      *labels : [Cart, Basket]
      *page : [Cart, Basket]
      *item : ["pub trait", "pub struct Gift;\n\npub trait"]
      *cart : [Cart, Basket, "Item, Priced", "Gift, Item, Priced", "mod item;", "mod item;\n#[cfg(test)]\nmod tests;"]
      *lib : ["Cart, Item", "Basket, Gift, Item"]
      *tax :
        - "pub const"
        - "use std::fmt::Write;\n\npub const"
        - "{ self.0 }\n}"
        - "{ String::new().write_char('z').map_or(0, |_| self.half()) }\n}\n\nimpl Zone {\n    fn half(&self) -> u32 { self.0 / 2 }\n}"
      core/src/cart/tests.rs: "#[test]\nfn empty() { assert_eq!(super::Basket::default().items(), 0); }\n"
  - id: one needed edit excuses no other
    spec: {touches: [{file: *tax, symbols: [round]}]}
    files:
      *tax : ["cents: u32", "cents: u32, to: u32", "Copy, Debug)]\npub enum", "Copy)]\npub enum"]
      *cart : ["tax::round(sum * rate(region))", "1 + tax::round(sum * rate(region), 5)"]
    findings:
      - [file-out-of-scope, *cart, 17, the spec does not name this file]
      - [symbol-out-of-scope, *tax, 4, in this file the spec names only `round`]
  - id: what rustfmt changes is cosmetic, and a string is not
    spec: {touches: [*footer]}
    files:
      *tax : ["    ", "\t", "pub const", "/// Taxes.\npub const", "zone.reduced(),", "{\n zone.reduced()\n }", "Home), 20)", "Home), 20,\n)", "Region::Home =>", "| Region::Home =>"]
      *cart : ["mod item;\nmod labels;", "mod labels;\nmod item;", "rate, Region}", "Region, rate,}", "|item| item.doubled()", "|item| { item.doubled() }"]
      *page : ["use std::ops::Deref;\nuse std::sync::Arc;", "use std::sync::{Arc};\nuse std::ops::Deref;", "P: Priced {", "P: Priced,\n{"]
      *labels : ["cart of", "cart  of"]
    findings:
      - [file-out-of-scope, *labels, 2, the spec does not name this file]
  - id: a public function goes unannounced
    base: {*labels : "impl super::Cart {\n  pub fn label(&self) {}\n  pub fn a() {}\n}\npub(crate) fn b() {}\n"}
    spec: {touches: [*labels]}
    files: {*labels : ["  pub fn a() {}\n", "", "pub(crate) fn b() {}\n", ""]}
    findings:
      - [undeclared-removal, *labels, null, the public symbol `Cart.a` is removed]
  - id: one test is ignored, and one loses an assertion
    files:
      *gifts : ["#[test]", "#[test]\n#[ignore = \"slow\"]"]
      *tax : ["assert!(STANDARD > 0);", ""]
    findings:
      - [test-weakened, *gifts, 5, '`gift` is now skipped, or expected to fail: now `ignore = "slow"`']
      - [test-weakened, *tax, 30, '`tests.home` lost an assertion: was `assert!(STANDARD > 0)`']
  - id: a method gives way to another crate's trait, and `or` changes an error's type
    findings:
      - [undeclared-dependency, core/tests/words.rs, 3, '`itertools` is imported, but core/Cargo.toml has no such package']
    base:
      &words core/tests/words.rs: |
        struct Words;
        struct Oops { code: u8 }
        impl Words { fn join(&self) {} }
        fn f(words: Words, given: Result<u8, Words>) { words.join(); }
    files:
      *words :
        - "impl Words { fn join(&self) {} }"
        - "use itertools::Itertools;"
        - "words.join();"
        - "words.join(); given.or(Err(Oops { code: 1 })).unwrap_err().code;"
