# The audit in Rust. Expected results are model-labelled.

- id: rust-dangling
  why: A used function is renamed.
  base: &id002
    Cargo.toml: |
      [package]
      name = "shop"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod cart;
      pub mod tax;
    src/cart.rs: |
      use crate::tax::rate;

      pub struct Cart;

      impl Cart {
          pub fn total(&self) -> u32 {
              rate()
          }
      }
    src/tax.rs: |
      pub fn rate() -> u32 {
          20
      }
  head:
    src/tax.rs: |
      pub fn vat() -> u32 {
          20
      }
  verdict: broken
  findings:
    - [dangling-reference, src/cart.rs, 1, '`rate` in src/tax.rs was renamed to `vat`']

- id: rust-module-cycle
  why: Rust allows it, so it warns.
  base: *id002
  head:
    src/tax.rs: |
      use crate::cart::Cart;

      pub fn sample() -> Cart {
          Cart
      }

      pub fn rate() -> u32 {
          20
      }
  verdict: drift
  findings:
    - [new-cycle, src/tax.rs, 1, 'this closes a cycle of 2 modules: `tax` and `cart`']
