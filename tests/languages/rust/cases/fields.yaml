# Structs and variants where they are built or matched.
# Expected results are model-labelled.

- id: field-rust-variant-gains-field
  why: An enum variant gains a field while another module still builds it without that field.
  base:
    Cargo.toml: |
      [package]
      name = "lift"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod order;
      pub mod panel;
    src/order.rs: |
      pub enum Order {
          Stop,
          Go { floor: u8 },
      }
    src/panel.rs: |
      use crate::order::Order;

      pub fn press(floor: u8) -> Order {
          Order::Go { floor }
      }
  head:
    src/order.rs: |
      pub enum Order {
          Stop,
          Go { floor: u8, express: bool },
      }
  verdict: broken
  findings:
    - [broken-call, src/panel.rs, 4, this use of `Order.Go` does not pass `express`]

- id: struct-gains-field
  why: '`Self { … }` lacks the new field.'
  base: &id001
    Cargo.toml: |
      [package]
      name = "lift"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod order;
      pub mod panel;
    src/order.rs: |
      #[derive(Default)]
      pub struct Order {
          pub floor: u8,
      }
    src/panel.rs: |
      use crate::order::Order;

      impl Order {
          pub fn new(floor: u8) -> Self {
              Self { floor }
          }
      }
  head:
    src/order.rs: |
      #[derive(Default)]
      pub struct Order {
          pub floor: u8,
          pub express: bool,
      }
  verdict: broken
  findings:
    - [broken-call, src/panel.rs, 5, this use of `Order` does not pass `express`]

- id: rest-from-default
  why: '`..` gives the others.'
  base:
    Cargo.toml: |
      [package]
      name = "lift"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod order;
      pub mod panel;
    src/order.rs: |
      #[derive(Default)]
      pub struct Order {
          pub floor: u8,
      }
    src/panel.rs: |
      use crate::order::Order;

      impl Order {
          pub fn new(floor: u8) -> Self {
              Self { floor, ..Default::default() }
          }
      }
  head:
    src/order.rs: |
      #[derive(Default)]
      pub struct Order {
          pub floor: u8,
          pub express: bool,
      }
  verdict: held

- id: conditional-field
  why: Some builds do not have the field.
  base: *id001
  head:
    src/order.rs: |
      #[derive(Default)]
      pub struct Order {
          pub floor: u8,
          #[cfg(feature = "fast")]
          pub express: bool,
      }
  verdict: held

- id: pattern-lacks-field
  why: A pattern must name every field.
  base:
    Cargo.toml: |
      [package]
      name = "lift"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod order;
      pub mod panel;
    src/order.rs: |
      pub enum Order {
          Stop,
          Go { floor: u8 },
      }
    src/panel.rs: |
      use crate::order::Order;

      pub fn floor(order: Order) -> u8 {
          match order {
              Order::Go { floor } => floor,
              _ => 0,
          }
      }
  head:
    src/order.rs: |
      pub enum Order {
          Stop,
          Go { floor: u8, express: bool },
      }
  verdict: broken
  findings:
    - [broken-call, src/panel.rs, 5, this use of `Order.Go` does not pass `express`]

- id: pattern-with-rest
  why: Unless it has `..`.
  base:
    Cargo.toml: |
      [package]
      name = "lift"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod order;
      pub mod panel;
    src/order.rs: |
      pub enum Order {
          Stop,
          Go { floor: u8 },
      }
    src/panel.rs: |
      use crate::order::Order;

      pub fn floor(order: Order) -> u8 {
          match order {
              Order::Go { floor, .. } => floor,
              _ => 0,
          }
      }
  head:
    src/order.rs: |
      pub enum Order {
          Stop,
          Go { floor: u8, express: bool },
      }
  verdict: held
