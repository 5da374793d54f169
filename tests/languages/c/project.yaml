expression: [src/deep.c, "int NAME = ", ";"]
manifests: [Makefile, compile_commands.json, geo/CMakeLists.txt]
project:
  Makefile: |
    INCLUDES = include
    CFLAGS += -I$(INCLUDES)
  include/tax.h: |
    #ifndef TAX_H
    #define TAX_H
    #ifdef __cplusplus
    extern "C" {
    #endif

    #define STANDARD 20
    #define PERCENT(cents, rate) ((cents) * (rate) / 100)
    enum region { HOME, ABROAD };
    extern int tax_year;

    TAX_API int tax_rate(enum region region);
    int tax_round(int cents);
    int tax_legacy();

    #ifdef __cplusplus
    }
    #endif
    #endif
  vendor/tax.h: "int stranger(void);\n"
  vendor/string.h: "int strlen(int a, int b);\n"
  src/tax.c: |
    #include "tax.h"

    int tax_year = 2000;

    static int clamp(int value) { return value < 0 ? 0 : value; }

    int tax_rate(enum region region) {
        switch (region) {
        case HOME:
            tax_year++;
            /* fall through */
        default:
            return STANDARD;
        }
    }

    int tax_round(int cents) { return clamp(cents); }

    int tax_legacy(int cents) { return cents; }
  src/cart.h: |
    #pragma once
    #include <tax.h>

    typedef struct item {
        const char *sku;
        int price;
        union { int weight; int pages; };
    } item_t;

    typedef struct {
        item_t *items;
        int count;
        void (*changed)(int count);
    } cart;

    #define EACH(i, c) for (int i = 0; i < (c)->count; i++)
    #define ROUNDED(cents) tax_round(cents)
    int cart_total(const cart *c, enum region region);
  src/cart.c: |
    #include <string.h>
    #include "cart.h"

    static int clamp(int value, int most) { return value > most ? most : value; }

    int cart_total(const cart *c, enum region region) {
        int sum = 0;
        EACH(i, c) {
            sum += c->items[i].price + c->items[i].weight + strlen(c->items[i].sku);
        }
        c->changed(sum);
    #ifdef CAPPED
        if (sum > 9) {
    #else
        if (sum > 99) {
    #endif
            sum = clamp(sum, 99);
        }
        return tax_round(PERCENT(sum, tax_rate(region)));
    }
  src/main.c: |
    #include "cart.h"

    int usage(void) { return tax_legacy(1) + tax_year; }

    int main(void) {
        item_t gift = {.sku = "gift", .price = 0};
        cart c = {.items = &gift, .count = 1};
        return cart_total(&c, HOME) + usage();
    }
  tools/main.c: |
    #ifdef BSD
    #include "bsd.c"
    #else
    #include "linux.c"
    #endif
    int usage(int code) { return code; }
    int main(int argc, char **argv) {
        every_second(2) usage(argc);
        return ready();
    }
  tools/bsd.c: "static int ready(void) { return 1; }\n"
  tools/linux.c: "static int ready(void) { return 2; }\n"
  tests/test_tax.c: |
    #include <assert.h>
    #include "tax.h"

    void test_home(void) {
        assert(tax_rate(HOME) == 20);
        TEST_ASSERT_EQUAL(20, STANDARD);
    }
  geo/CMakeLists.txt: |
    add_library(geo shape.cpp)
    target_include_directories(geo PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
  geo/api/shape.h: |
    #pragma once
    #include <memory>

    namespace geo {
    struct Point { int x, y; };

    class GEO_API Shape {
     public:
      explicit Shape(int sides);
      virtual ~Shape() = default;
      virtual double area() const = 0;
      double scaled(double by = 2) const;
      Point centre() const { return centre_; }

     private:
      void forget() {}
      Point centre_ GUARDED_BY(lock);
    };

    class Square : public Shape {
     public:
      Square() : Shape(4) {}
      double area() const override;
      void grow(int by) {}
      void grow(int wide, int high) { grow(wide); }
    };

    template <typename T>
    struct Box {
      T &get() { return held; }
      int measure() { return held.anything(1) + weigh(held, 1, 2); }
      T held;
    };

    int describe(const Shape &shape);
    }  // namespace geo
  geo/shape.cpp: |
    #include "shape.h"

    namespace geo {
    Shape::Shape(int sides) {}
    double Shape::scaled(double by) const { return area() * by; }
    int describe(const Shape &shape) { return shape.centre().x; }
    }

    using namespace geo;
    double Square::area() const { return centre().y; }
  geo/demo.cpp: |
    #include <shape.h>

    using geo::Square;

    int draw(std::vector<std::unique_ptr<geo::Shape>> &shapes, geo::Box<Square> box) {
      auto square = std::make_unique<Square>();
      square->grow(1, 2);
      square.reset();
      for (const auto &shape : shapes) shape->scaled();
      Square copy(*square);
      return box.get().area() + geo::describe(copy);
    }
  geo/tests/shape_test.cpp: |
    #include "shape.h"

    TEST(Square, Grows) {
      geo::Square square;
      EXPECT_EQ(square.area(), 0);
    }

    TEST_CASE("a square scales", "[shape]") {
      SECTION("twice") {
        REQUIRE(geo::Square().scaled(2) == 0);
      }
    }
symbols:
  include/tax.h::PERCENT: "macro: #define PERCENT(cents, rate)"
  include/tax.h::region.HOME: "constant: HOME"
  include/tax.h::tax_rate: null
  src/tax.c::tax_rate: "function: int tax_rate(enum region region)"
  src/tax.c::tax_year: "variable: int tax_year"
  src/cart.h::item.pages: "field: int pages"
  src/cart.h::cart: "struct: typedef struct"
  geo/api/shape.h::geo: "namespace: namespace geo"
  geo/api/shape.h::geo.Box: "struct: template <typename T> struct Box"
  geo/shape.cpp::geo.Shape.scaled: "method: double Shape::scaled(double by) const"
  geo/tests/shape_test.cpp::Square.Grows: "test: TEST(Square, Grows)"
  geo/tests/shape_test.cpp::a square scales: 'test: TEST_CASE("a square scales", "[shape]")'
calls:
  - cart.c::cart_total -> cart.c::clamp
  - cart.c::cart_total -> tax.c::tax_rate
  - cart.c::cart_total -> tax.c::tax_round
  - cart.c::cart_total -> tax.h::PERCENT
  - cart.h::ROUNDED -> tax.c::tax_round
  - demo.cpp::draw -> shape.cpp::Square.area
  - demo.cpp::draw -> shape.cpp::geo.Shape.scaled
  - demo.cpp::draw -> shape.cpp::geo.describe
  - demo.cpp::draw -> shape.h::geo.Box.get
  - demo.cpp::draw -> shape.h::geo.Square
  - demo.cpp::draw -> shape.h::geo.Square.Square
  - demo.cpp::draw -> shape.h::geo.Square.grow
  - main.c::main -> cart.c::cart_total
  - main.c::main -> main.c::usage
  - main.c::main -> main.c::usage
  - main.c::usage -> tax.c::tax_legacy
  - shape.cpp::Square.area -> shape.h::geo.Shape.centre
  - shape.cpp::geo.Shape.scaled -> shape.h::geo.Shape.area
  - shape.cpp::geo.describe -> shape.h::geo.Shape.centre
  - shape.h::geo.Square.Square -> shape.cpp::geo.Shape.Shape
  - shape.h::geo.Square.Square -> shape.h::geo.Shape
  - shape.h::geo.Square.grow -> shape.h::geo.Square.grow
  - shape_test.cpp::Square.Grows -> shape.cpp::Square.area
  - shape_test.cpp::Square.Grows -> shape.h::geo.Square
  - shape_test.cpp::Square.Grows -> shape.h::geo.Square.Square
  - shape_test.cpp::a square scales -> shape.cpp::geo.Shape.scaled
  - shape_test.cpp::a square scales -> shape.h::geo.Square
  - shape_test.cpp::a square scales -> shape.h::geo.Square.Square
  - tax.c::tax_round -> tax.c::clamp
  - test_tax.c::test_home -> tax.c::tax_rate
changes:
  - id: definitions go, and their prototypes stay
    files:
      &tax src/tax.c: ["int tax_round(int cents) { return clamp(cents); }", "", "int tax_year = 2000;", ""]
      &shapes geo/shape.cpp: ["double Shape::scaled(double by) const { return area() * by; }", ""]
    findings:
      - [dangling-reference, &cart src/cart.c, 19, '`tax_round` was removed from src/tax.c']
      - [dangling-reference, &main src/main.c, 3, '`tax_year` was removed from src/tax.c']
      - [dangling-reference, *tax, 10, '`tax_year` was removed from src/tax.c']
      - [dangling-reference, &demo geo/demo.cpp, 9, '`geo.Shape.scaled` was removed from geo/shape.cpp']
      - [dangling-reference, &gtest geo/tests/shape_test.cpp, 10, '`geo.Shape.scaled` was removed from geo/shape.cpp']
  - id: a macro, a field and a method are renamed
    files:
      &taxh include/tax.h: [STANDARD, USUAL]
      &carth src/cart.h: ["int count;", "int size;"]
      &shape geo/api/shape.h: ["T &get()", "T &open()"]
    findings:
      - [dangling-reference, *tax, 13, '`STANDARD` in include/tax.h was renamed to `USUAL`']
      - [dangling-reference, &test tests/test_tax.c, 6, '`STANDARD` in include/tax.h was renamed to `USUAL`']
      - [dangling-reference, *main, 7, '`cart.count` in src/cart.h was renamed to `cart.size`']
      - [dangling-reference, *demo, 11, '`geo.Box.get` in geo/api/shape.h was renamed to `geo.Box.open`']
  - id: a header goes, and another stops passing names on
    base: {src/old.h: "#pragma once\n", src/old.c: "#include \"old.h\"\n", src/year.c: "#include \"cart.h\"\nint y = STANDARD;\n"}
    files:
      src/old.h: null
      *carth : ["#include <tax.h>\n", ""]
      *cart : ['"cart.h"', "\"tax.h\"\n#include \"cart.h\""]
      *main : ['"cart.h"', "\"tax.h\"\n#include \"cart.h\""]
    findings:
      - [dangling-reference, src/old.c, 1, src/old.h was removed]
      - [dangling-reference, src/year.c, 2, src/year.c no longer imports `STANDARD`]
  - id: a function, a constructor and a default argument change
    files:
      *taxh : ["(enum region region)", "(enum region region, int year)"]
      *tax : ["(enum region region)", "(enum region region, int year)"]
      *shape : ["(int sides)", "(int sides, int colour)", "by = 2", "by"]
      *shapes : ["(int sides)", "(int sides, int colour)"]
    findings:
      - [broken-call, *cart, 19, this call of `tax_rate` does not pass `year`]
      - [broken-call, *test, 5, this call of `tax_rate` does not pass `year`]
      - [broken-call, *shape, 22, this call of `geo.Shape.Shape` does not pass `colour`]
      - [broken-call, *demo, 9, this call of `geo.Shape.scaled` does not pass `by`]
  - id: new code misuses what is there
    files:
      *main : ["tax_legacy(1)", "tax_round(1, 2)"]
      *cart : ["c->changed(sum)", "c->items->cost"]
      *demo : ["square.reset()", "square->shrink()"]
    findings:
      - [broken-call, *main, 3, 'this call of `tax_round` passes 2 positional arguments, and it takes 1']
      - [dangling-reference, *cart, 11, '`item` has no `cost`']
      - [dangling-reference, *demo, 8, '`geo.Square` has no `shrink`']
  - id: what a macro, the build or the system may supply is no fault
    files:
      *tax :
        - "int tax_round(int cents) { return clamp(cents); }"
        - "#define ROUNDER(name) int tax_##name(int c) { return c; }\nROUNDER(round)"
      *taxh : ["#define STANDARD 20\n", ""]
      Makefile: ["+= ", "+= -DSTANDARD=20 "]
      *carth : ["int price;", "PRICED_FIELDS"]
      *main :
        - '#include "cart.h"'
        - "#include \"config.h\"\n#include \"cart.h\"\n#define BOTH 0, HOME"
        - "cart_total(&c, HOME)"
        - "cart_total(BOTH) + unheard_of(VERSION) + tax_legacy(1, 2) + gift.discount"
      *demo : ["using geo::Square;", "using geo::Square;\nint describe(int a, int b);\nint f(Square s) { return describe(s); }"]
  - id: idioms that only look broken
    files:
      src/epoll.h: "struct event { int fd; };\n"
      src/poll.c: |
        #ifdef OLD_SYSTEM
        #include "epoll.h"
        #endif
        int first(struct event *e) {
        #define FAIL(a, b) a
            return FAIL(e->data, 1);
        }
        #undef FAIL
        int second(void) {
        #define FAIL(a) a
            return FAIL(2);
        }
      geo/idioms.cpp: |
        #include "shape.h"
        enum class Colour { Red };
        template <Colour C> struct Tag {};
        Tag<Colour::Red> red;
        struct Base { void f(int); Base(int, int); struct Rep; };
        struct Base::Rep { int count; };
        struct Child : Base { using Base::Base; using Base::f; void f(); };
        struct Handle { Child *operator->(); void own(); };
        struct Many { Many(std::initializer_list<int>); };
        struct List : std::vector<int> { int n() { return length(); } };
        int length(int, int);
        void use(Handle handle, Handle *pointer, int Base::*member, Base::Rep rep) {
          Child child(1, 2), copy(child);
          Many many{1, 2, 3};
          handle->f(rep.count);
          pointer->own();
          child.*member = 1;
        }
  - id: a function moves, and a dead branch and another program keep its name
    base:
      src/dead.c: "#include \"tax.h\"\n#if 0\nit's int n = tax_legacy(;\n#endif\n#ifdef OLD\nint f(void) { return tax_legacy(1); }\n#endif\n"
    files:
      *tax : ["int tax_round(int cents) { return clamp(cents); }", "", "int tax_legacy(int cents) { return cents; }", ""]
      *taxh : ["int tax_legacy();", ""]
      *main : ["tax_legacy(1) + ", ""]
      src/round.c: "#include \"tax.h\"\nint tax_round(int cents) { return cents; }\n"
      &tool tools/main.c: ["int code", "int code, int more", "usage(argc)", "usage(argc, 1)"]
  - id: headers form a cycle, and cross a layer
    base: {gate.toml: "layers = ['src/**', 'include/**']"}
    files: {*taxh : ["#define STANDARD", "#include \"../src/cart.h\"\n#define STANDARD"]}
    findings:
      - [import-denied, *taxh, 7, 'the layer `include/**` may not import `src/**`, which is above it']
      - [new-cycle, *taxh, 7, 'this closes a cycle of 2 files: `include/tax.h` and `src/cart.h`']
  - id: prototypes, callers, includes, helpers, initializers and tests follow on
    spec:
      touches:
        - {file: *tax, symbols: [tax_rate]}
        - {file: *carth, symbols: [item]}
        - {file: *shapes, symbols: ["Shape::scaled"]}
      breaking_changes: {renamed_symbols: [{from: tax_round, to: tax_nearest}]}
    files:
      *tax :
        - "int tax_rate(enum region region) {"
        - "static int extra(void) { return 1; }\n\nint tax_rate(enum region region, time_t now) {"
        - '#include "tax.h"'
        - "#include <time.h>\n#include \"tax.h\""
        - "return STANDARD;"
        - "return STANDARD + extra();"
        - tax_round
        - tax_nearest
      *taxh : ["(enum region region)", "(enum region region, long now)", tax_round, tax_nearest]
      *carth : ["int price;", "int price, stock;", tax_round, tax_nearest]
      *cart : [tax_round, tax_nearest, "tax_rate(region)", "tax_rate(region, 0)"]
      *main : [".price = 0", ".price = 0, .stock = 1"]
      *test : ["(HOME)", "(HOME, 0)", "void test_home", "void test_more(void) { assert(ABROAD); }\nvoid test_home"]
      *shapes : ["(double by)", "(double by, int steps)"]
      *shape : ["by = 2", "by = 2, int steps = 1"]
  - id: one needed edit excuses no other
    spec: {touches: [{file: *tax, symbols: [tax_round]}]}
    files:
      *tax : ["tax_round(int cents)", "tax_round(int cents, int to)", "= 2000", "= 2001"]
      *taxh : ["(int cents)", "(int cents, int to)"]
      *cart : ["return tax_round(PERCENT(sum, tax_rate(region)))", "return -tax_round(PERCENT(sum, tax_rate(region)), 5)"]
    findings:
      - [file-out-of-scope, *cart, 6, the spec does not name this file]
      - [symbol-out-of-scope, *tax, 3, in this file the spec names only `tax_round`]
  - id: layout is cosmetic, and directives and marks are not
    spec: {touches: [*tool]}
    files:
      *carth : ["    ", "\t", "item_t *items", "item_t* items", "c) for", "c) \\\n  for", "#pragma", "/* Carts. */\n#  pragma"]
      *main : ['"gift"', "\"gi\"\n  \"ft\"", ".count = 1", ".count = 1,\n"]
      *shape : ["  // namespace geo", "", "{ return held; }", "{\n    return held;\n  }"]
      *tax : ["/* fall through */", ""]
      *cart : ["#ifdef CAPPED", "#ifndef CAPPED"]
      *taxh : ["PERCENT(cents", "PERCENT (cents"]
      *demo : ["square.reset();", "square.reset();  // NOLINT"]
    findings:
      - [file-out-of-scope, *tax, 7, the spec does not name this file]
      - [file-out-of-scope, *cart, 6, the spec does not name this file]
      - [file-out-of-scope, *taxh, 8, the spec does not name this file]
      - [file-out-of-scope, *demo, 5, the spec does not name this file]
  - id: what is public goes unannounced
    base: {*tool : "static int own(void) { return 1; }\n#define LOCAL 1\nint main(void) { return 0; }\n"}
    spec: {touches: [*tool, *taxh, *shape]}
    files:
      *tool : ["static int own(void) { return 1; }\n#define LOCAL 1\n", ""]
      *taxh : [", ABROAD", ""]
      *shape : ["  void forget() {}\n", ""]
    findings:
      - [undeclared-removal, *taxh, null, the public symbol `region.ABROAD` is removed]
  - id: tests lose an assertion, and are disabled
    files:
      *test : ["TEST_ASSERT_EQUAL(20, STANDARD);", ""]
      *gtest : ["Grows", "DISABLED_Grows"]
    findings:
      - [test-weakened, *test, 4, '`test_home` lost an assertion: was `TEST_ASSERT_EQUAL(20, STANDARD)`']
      - [test-weakened, *gtest, 3, '`Square.DISABLED_Grows` is no longer collected']
  - id: a section is skipped, and a function does not parse
    files:
      *gtest : ["REQUIRE(", "SKIP();\n    REQUIRE("]
      *tool : ["return code;", "return code + * ] ;"]
    findings:
      - [test-weakened, *gtest, 8, '`a square scales` is now skipped, or expected to fail: now `SKIP()`']
      - [incomplete, *tool, 6, 'this code could not be parsed, so its symbols and references were not checked']
  - id: a project's own test macro makes a subclass of its first argument
    files:
      geo/tests/repair_test.cpp: |
        void Repair(int level) {}
        class Damage { public: void Repair() {} };
        TEST(Damage, Mends) { Repair(); }
  - id: a method's class comes by way of a header that is generated
    base: {geo/shape.cpp: "#include \"shape.h\"\nusing namespace geo;\ndouble Square::area() const { return 1; }\n"}
    files:
      *shapes : ['"shape.h"', '"all_shapes.h"', "return 1", "return 2"]
      *demo : ["box.get().area()", "box.get().area() * 2"]
  - id: a method's definition passes to another class of the same name
    base:
      geo/flat.h: "namespace flat { struct Square { double area() const; }; }\n"
      geo/shape.cpp: "#include \"shape.h\"\n#include \"flat.h\"\nusing geo::Square;\ndouble Square::area() const { return 1; }\n"
    files:
      *shapes : ["using geo::", "using flat::"]
    findings:
      - [dangling-reference, *demo, 11, geo/demo.cpp no longer imports `area`]
      - [dangling-reference, *gtest, 5, geo/tests/shape_test.cpp no longer imports `area`]
