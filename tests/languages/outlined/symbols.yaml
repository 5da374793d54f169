# For each sample in `outlined/`: its symbols, the one that holds the number 41, and the names of a
# public and of a private one. Each sample also has a comment that says "a remark".
cart.bzl:
  edited: total
  public: total
  private: _fee
  symbols: >-
    variable LIMIT, function _fee, function total
cart.clj:
  edited: total
  public: total
  private: fee
  symbols: >-
    variable limit, type Priced, type Item, function fee, function total, function with-cart
cart.cmake:
  edited: shop_library
  public: shop_library
  private: _shop_log
  symbols: >-
    variable SHOP_TESTS, function shop_library, macro _shop_log
cart.dart:
  edited: Cart.total
  public: isEmpty
  private: _fee
  symbols: >-
    variable limit, enum Region, class Priced, method Priced.price, class Cart, field Cart.items,
    field Cart._fee, method Cart.Cart, method Cart.empty, method Cart.total, method Cart.isEmpty,
    function _label
Cart.elm:
  edited: total
  public: total
  private: fee
  symbols: >-
    type Cart, type Region, function total, function fee
cart.erl:
  edited: total
  public: total
  private: fee
  symbols: >-
    macro LIMIT, type item, type cents, function total, function fee
cart.ex:
  edited: Shop.Cart.total
  public: total
  private: fee
  symbols: >-
    module Shop.Cart, function Shop.Cart.total, function Shop.Cart.limit, function Shop.Cart.fee
cart.f90:
  edited: shop.total
  public: total
  private: fee
  symbols: >-
    module shop, type shop.cart, function shop.total, function shop.fee, function shop.show
cart.gd:
  edited: total
  public: total
  private: _fee
  symbols: >-
    signal paid, enum Region, constant LIMIT, variable items, class Receipt, field Receipt.text,
    function total, function _fee
cart.graphql:
  edited: Total
  public: Order
  symbols: >-
    type Cents, enum Region, constant Region.EU, interface Priced, field Priced.price, class Cart,
    field Cart.items, class Order, field Order.region, operation Total, fragment Price
Cart.hs:
  edited: total
  public: total
  private: fee
  symbols: >-
    type Cart, type Cents, type Region, interface Priced, method Priced.price, instance Priced.Cart,
    method Priced.Cart.price, function total, function fee
cart.jl:
  edited: Shop.total
  public: total
  private: _fee
  symbols: >-
    module Shop, constant Shop.LIMIT, type Shop.Priced, class Shop.Cart, function Shop._fee,
    function Shop.total, function Shop.Base.show, macro Shop.checked
Cart.kt:
  edited: Cart.total
  public: total
  private: fee
  symbols: >-
    variable LIMIT, type Cents, interface Priced, method Priced.price, enum Region, class Cart,
    field Cart.fee, method Cart.total, function Cart.total.rounded, method Cart.empty,
    function Cart.label
cart.lua:
  edited: Cart.total
  public: total
  private: fee
  symbols: >-
    variable Cart, variable Cart.LIMIT, function fee, function Cart.total, function Cart.label
Cart.m:
  edited: Cart.totalIn
  private: Fee
  symbols: >-
    interface Priced, method Priced.price, function Fee, class Cart, field Cart.items,
    method Cart.empty, method Cart.totalIn
cart.ml:
  edited: total
  public: total
  symbols: >-
    type item, type Empty, module Tax, function Tax.rate, variable limit, function total
Cart.pm:
  edited: Shop.Cart.total
  public: total
  private: _fee
  symbols: >-
    variable Shop.Cart.LIMIT, function Shop.Cart.new, function Shop.Cart.total,
    function Shop.Cart._fee, function Shop.Cart.receipt
cart.proto:
  edited: Cart.total
  public: total
  symbols: >-
    enum Region, constant Region.REGION_UNSPECIFIED, class Cart, class Cart.Item,
    field Cart.Item.price, field Cart.items, field Cart.total, field Cart.notes, field Cart.email,
    interface Checkout, method Checkout.Pay
Cart.ps1:
  edited: Get-Total
  public: Get-Total
  private: Fee
  symbols: >-
    enum Region, class Cart, field Cart.Items, method Cart.Fee, function Get-Total
cart.R:
  edited: total
  public: total
  private: fee
  symbols: >-
    variable LIMIT, function .fee, function total, function total.price, function print.cart
cart.rb:
  edited: Shop.Cart.total
  public: total
  private: fee
  symbols: >-
    module Shop, constant Shop.LIMIT, class Shop.Cart, field Shop.Cart.items,
    method Shop.Cart.empty, method Shop.Cart.total, method Shop.Cart.receipt, method Shop.Cart.fee,
    method Shop.Cart.audit!
Cart.scala:
  edited: Cart.total
  public: total
  private: fee
  symbols: >-
    interface Priced, method Priced.price, enum Region, class Cart, field Cart.fee,
    method Cart.total, class Carts, type Carts.Cents, method Carts.empty
cart.sh:
  edited: total
  private: _receipt
  symbols: >-
    variable LIMIT, variable REGION, function total, function _receipt
Cart.sol:
  edited: Cart.total
  public: total
  private: fee
  symbols: >-
    interface Priced, method Priced.price, class Cart, type Cart.Item, event Cart.Paid,
    type Cart.Empty, field Cart.limit, field Cart.items, method Cart.filled,
    method Cart.constructor, method Cart.total, method Cart.fee
cart.sql:
  edited: totals
  public: totals
  symbols: >-
    type region, table shop.items, index items_by_price, view totals, function fee
Cart.swift:
  edited: Cart.total
  public: total
  private: Region
  symbols: >-
    variable limit, interface Priced, field Priced.price, method Priced.describe, enum Region,
    class Cart, field Cart.items, method Cart.init, method Cart.total, field Cart.label
cart.tf:
  edited: aws_sqs_queue.orders
  public: region
  private: prefix
  symbols: >-
    block terraform, variable var.region, block local, variable local.prefix,
    resource aws_sqs_queue.orders, block data.aws_region.current, block module.tax,
    output output.queue
cart.zig:
  edited: Cart.total
  public: total
  private: fee
  symbols: >-
    variable limit, class Region, class Cart, field Cart.items, method Cart.total, function fee,
    test has a fee
