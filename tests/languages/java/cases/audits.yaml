# The audit in Java. Expected results are model-labelled.

- id: java-same-package
  why: Classes of one package may refer to each other.
  base: &id003
    src/shop/cart/Cart.java: |
      package shop.cart;

      import shop.tax.Tax;

      public class Cart {
          public int total() { return Tax.rate(); }
      }
    src/shop/tax/Tax.java: |
      package shop.tax;

      public class Tax {
          public static int rate() { return 20; }
      }
  head:
    src/shop/tax/Region.java: |
      package shop.tax;

      class Region {
          Tax tax;
      }
    src/shop/tax/Tax.java: |
      package shop.tax;

      public class Tax {
          Region region;
          public static int rate() { return 20; }
      }
  verdict: held

- id: java-dangling
  why: A called static method is renamed.
  base: *id003
  head:
    src/shop/tax/Tax.java: |
      package shop.tax;

      public class Tax {
          public static int vat() { return 20; }
      }
  verdict: broken
  findings:
    - [dangling-reference, src/shop/cart/Cart.java, 6, '`Tax.rate` in src/shop/tax/Tax.java was renamed to `Tax.vat`']
