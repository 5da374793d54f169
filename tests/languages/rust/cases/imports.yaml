# Import resolution in Rust.
# `imports` is the complete edge set, confirmed with the toolchain named in `checked`.

- id: rs-mod-rs-and-named-file
  why: A crate mixes the mod.rs style with the named-file style, and both folders have a module named util.
  checked: cargo check + rustc HIR
  files:
    Cargo.toml: |
      [package]
      name = "relay"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod disk;
      pub(crate) mod net;
    src/net/mod.rs: |
      pub mod util;
    src/net/util.rs: |
      pub const PORT: u16 = 80;
    src/disk.rs: |
      mod util;

      pub use self::util::port;
    src/disk/util.rs: |
      use crate::net::util::PORT;

      pub fn port() -> u16 { PORT }
  imports:
    - [src/lib.rs, src/disk.rs, runtime]
    - [src/lib.rs, src/net/mod.rs, runtime]
    - [src/net/mod.rs, src/net/util.rs, runtime]
    - [src/disk.rs, src/disk/util.rs, runtime]
    - [src/disk/util.rs, src/net/util.rs, runtime]

- id: rs-super-groups-qualified
  why: Paths use super, nested use groups and a qualified call; super inside an inline test module stays in the file.
  checked: cargo check + rustc HIR
  files:
    Cargo.toml: |
      [package]
      name = "calc"
      version = "0.1.0"
      edition = "2021"
    src/lib.rs: |
      pub mod eval;
      pub mod limits;
      pub mod syntax;
    src/limits.rs: |
      pub fn depth() -> usize { 8 }

      #[cfg(test)]
      mod tests {
          use super::*;

          #[test]
          fn positive() { assert!(depth() > 0); }
      }
    src/syntax/mod.rs: |
      pub mod lexer;
      pub mod parser;

      pub struct Span;
    src/syntax/lexer.rs: |
      use super::Span;

      pub struct Token(pub Span);
    src/syntax/parser.rs: |
      use super::lexer::Token;

      pub fn parse(_: Token) -> usize { crate::limits::depth() }
    src/eval.rs: |
      use crate::syntax::{lexer::Token, parser::{parse as read}};

      pub fn run(t: Token) -> usize { read(t) }
  imports:
    - [src/lib.rs, src/eval.rs, runtime]
    - [src/lib.rs, src/limits.rs, runtime]
    - [src/lib.rs, src/syntax/mod.rs, runtime]
    - [src/syntax/mod.rs, src/syntax/lexer.rs, runtime]
    - [src/syntax/mod.rs, src/syntax/parser.rs, runtime]
    - [src/syntax/lexer.rs, src/syntax/mod.rs, runtime]
    - [src/syntax/parser.rs, src/syntax/lexer.rs, runtime]
    - [src/syntax/parser.rs, src/limits.rs, runtime]
    - [src/eval.rs, src/syntax/lexer.rs, runtime]
    - [src/eval.rs, src/syntax/parser.rs, runtime]

- id: rs-path-attribute-inline-mod
  why: Module files are placed with a path attribute, under an inline module and with a raw identifier.
  checked: cargo check + rustc HIR
  files:
    Cargo.toml: |
      [package]
      name = "probe"
      version = "0.1.0"
      edition = "2021"
    src/main.rs: |
      #[path = "generated/schema_v2.rs"]
      mod schema;
      mod r#type;
      mod output {
          pub mod table;
      }

      fn main() { output::table::print(); }
    src/generated/schema_v2.rs: |
      pub const VERSION: u8 = 2;
    src/type.rs: |
      pub type Id = u8;
    src/output/table.rs: |
      use crate::r#type::Id;
      use crate::schema::VERSION;

      pub fn print() { let _id: Id = VERSION; }
  imports:
    - [src/main.rs, src/generated/schema_v2.rs, runtime]
    - [src/main.rs, src/type.rs, runtime]
    - [src/main.rs, src/output/table.rs, runtime]
    - [src/output/table.rs, src/type.rs, runtime]
    - [src/output/table.rs, src/generated/schema_v2.rs, runtime]

- id: rs-workspace-dashed-crates
  why: Workspace crates have dashes in their names, and one is renamed by the crate that depends on it.
  checked: cargo check + rustc HIR
  files:
    Cargo.toml: |
      [workspace]
      members = ["crates/*"]
      resolver = "2"

      [workspace.dependencies]
      photo-core = { path = "crates/core" }
    crates/core/Cargo.toml: |
      [package]
      name = "photo-core"
      version = "0.1.0"
      edition = "2021"
    crates/core/src/lib.rs: |
      pub mod config;
    crates/core/src/config.rs: |
      pub const WIDTH: u32 = 640;
    crates/io/Cargo.toml: |
      [package]
      name = "photo-io"
      version = "0.1.0"
      edition = "2021"
    crates/io/src/lib.rs: |
      pub fn save(_width: u32) {}
    crates/cli/Cargo.toml: |
      [package]
      name = "photo-cli"
      version = "0.1.0"
      edition = "2021"

      [dependencies]
      photo-core.workspace = true
      files = { package = "photo-io", path = "../io" }
    crates/cli/src/main.rs: |
      mod config;

      fn main() { files::save(crate::config::width()); }
    crates/cli/src/config.rs: |
      use photo_core::config::WIDTH;

      pub fn width() -> u32 { WIDTH }
  imports:
    - [crates/core/src/lib.rs, crates/core/src/config.rs, runtime]
    - [crates/cli/src/main.rs, crates/cli/src/config.rs, runtime]
    - [crates/cli/src/main.rs, crates/io/src/lib.rs, runtime]
    - [crates/cli/src/config.rs, crates/core/src/config.rs, runtime]
