"""The languages that gate knows by a query alone. Every run imports this, so it holds only text."""

from typing import NamedTuple


class Outlined(NamedTuple):
    """What gate knows of one such language, beside its query."""

    name: str  # its query is `queries/NAME.scm`
    endings: str
    comment: str  # what begins a line comment
    containers: str  # nodes, besides the root, whose children are statements or members
    # What a formatter may change: trailing commas `,`, semicolons `;` and the style of quotes `'`.
    optional: str = ""
    directives: str = ""  # comments that its own tools obey
    private: str = ""  # names that are private by convention
    is_public: bool = True  # whether a symbol that nothing marks is public
    frameworks: str = ""
    test_files: str = ""
    test_folders: str = ""
    cases: str = ""  # the names, or `@` and the decorators, of functions that are test cases
    has_inline_tests: bool = False  # cases stand in source files too
    telltale: str = ""  # where other languages share an ending: a line that only this one has
    gaps: tuple[str, ...] = ()  # valid syntax that the grammar lacks: group 1 is hidden from it
    grammar: str = ""  # where that is not its name


# fmt: off
OUTLINED_LANGUAGES = (
    Outlined(
        "bash", ".sh .bash", "#", "compound_statement", ";", r"shellcheck |#(SBATCH|PBS|BSUB)",
        is_public=False, frameworks="shUnit2", test_files=r"test[_-].*|.*[_-]test\.\w+",
        cases=r"test.*",
    ),
    Outlined(
        "clojure", ".clj .cljs .cljc", ";", "",
        frameworks="clojure.test", test_files=r".*_test\.\w+",
    ),
    Outlined("cmake", ".cmake", "#", "body", directives=r"cmake-(format|lint):", private="_"),
    Outlined(
        "dart", ".dart", "//", "class_body extension_body block", ",'",
        r"// *(ignore(_for_file)?:|@dart|coverage:|dart format)", private="_",
        frameworks="package:test, flutter_test", test_files=r".*_test\.dart",
        test_folders="integration_test",
    ),
    Outlined(
        "elixir", ".ex .exs", "#", "do_block", ",", r"credo:|coveralls-ignore|sobelow_skip",
        private="_", frameworks="ExUnit", test_files=r".*_test\.exs",
    ),
    Outlined("elm", ".elm", "--", ""),
    Outlined(
        "erlang", ".erl .hrl", "%", "", directives=r"^%%!|erlfmt[:-]|elp:", is_public=False,
        frameworks="EUnit", test_files=r".*_(tests|SUITE)\.erl", cases=r".*_test_?",
    ),
    Outlined(
        "fortran", ".f90 .F90 .f95 .f03 .f08", "!", "internal_procedures",
        directives=r"^!\w*\$|^!f2py",
    ),
    Outlined(
        "gdscript", ".gd", "#", "class_body body", ",;'", r"gdlint ?:|warning-ignore", private="_",
        frameworks="GUT", test_files=r"test_.*", cases=r"test_.*",
        telltale=r"(extends|class_name|func|static func|signal|var|const)\s|@tool",
    ),
    Outlined(
        "graphql", ".graphql .gql .graphqls", "#",
        "document fields_definition input_fields_definition enum_values_definition",
        directives=r"^# ?import |eslint-",
    ),
    Outlined(
        "haskell", ".hs", "--", "imports declarations class_declarations instance_declarations",
        directives=r"HLINT|ORMOLU_|^\{-@|>>>",
    ),
    Outlined(
        "julia", ".jl", "#", "block", directives=r"^#! ?format:|COV_EXCL", private="_",
        frameworks="Test", test_files=r"runtests\.jl|test_.*|.*_tests?\.jl",
    ),
    Outlined(
        "kotlin", ".kt .kts", "//", "import_list class_body enum_class_body statements", ",;",
        r"ktlint-|noinspection ", frameworks="JUnit, kotlin.test", test_files=r".*(Tests?|IT)\.kt",
        test_folders=r"[a-z]\w*Test", cases=r"@(Parameterized|Repeated)?Test",
    ),
    Outlined(
        "lua", ".lua", "--", "block", ",;'", r"luacheck:|luacov:|stylua:|selene:|@diagnostic",
        private="_", frameworks="Busted", test_files=r".*_(spec|test)\.lua",
    ),
    Outlined(
        "objective-c", ".m", "//", "compound_statement", directives=r"NOLINT|clang-format o",
        is_public=False, frameworks="XCTest", test_files=r".*Tests?\.m", test_folders=r"\w*Tests",
        cases=r"test.*", telltale=r"# *(import|include)\b|@(import|interface|implementation)\b",
        grammar="objc",
    ),
    Outlined("ocaml", ".ml", "(*", "structure", directives=r"^\(\*\$", private="_"),
    Outlined(
        "perl", ".pl .pm", "#", "block", ",'", r"## *(no|use) critic|^# *line \d|^#(<<<|>>>)",
        private="_", telltale=r"(use|my|our|sub|package|require)\s|#!.*perl",
    ),
    Outlined(
        "powershell", ".ps1 .psm1", "#", "script_block script_block_body statement_list",
        directives=r"(?i:^#requires )", frameworks="Pester", test_files=r".*\.[Tt]ests\.ps1",
        test_folders="Tests",
    ),
    Outlined(
        "protobuf", ".proto", "//", "message_body enum_body service", "'", r"buf:lint:|protolint:",
        grammar="proto",
    ),
    Outlined(
        "r", ".R .r", "#", "braced_expression", "'",
        r"nocov|styler:|^#' *@(export|import|useDynLib|include|method)|^#\* *@", private=r"\.",
        is_public=False, frameworks="testthat", test_files=r"test[_-].*",
    ),
    Outlined(
        "ruby", ".rb .rake .gemspec", "#", "body_statement block_body", ";,'",
        r"rubocop:|standard:|:nocov:|:reek:|steep:|^#:|^#.*\b(frozen.string.literal|(en)?coding)"
        r" *[:=]|^# *(typed|shareable_constant_value|warn_indent):",
        private="initialize(_copy)?$", frameworks="RSpec, Minitest",
        test_files=r".*_(spec|test)\.rb|test_.*\.rb", cases=r"test_.*",
    ),
    Outlined(
        "scala", ".scala .sbt", "//", "template_body enum_body block indented_block", ",;",
        r"^//> using|scalafix:|scalastyle:|format: o|\$COVERAGE-", frameworks="ScalaTest, MUnit",
        test_files=r".*(Test|Spec|Suite)\.scala", cases="@Test",
    ),
    Outlined(
        "solidity", ".sol", "//", "contract_body function_body", "'",
        r"SPDX-License-Identifier|solhint-|slither-|forge-config:|@custom:|@solidity",
        frameworks="Foundry", test_files=r".*\.t\.sol", cases=r"(test|invariant).*",
    ),
    Outlined(
        "sql", ".sql", "--", "",
        directives=r"^/\*M?[!+]|^-- *(\+\w|name:|migrate:|changeset |rollback |liquibase |sqlfluff:"
        r"|atlas:|squawk-|depends:)|\{[{%]",
    ),
    Outlined(
        "starlark", ".bzl .bazel .star", "#", "block", ",'", r"buildifier:|gazelle:|^# *keep\b",
        private="_",
    ),
    Outlined(
        "swift", ".swift", "//", "class_body enum_class_body protocol_body statements", ",;",
        r"swift-tools-version|swiftlint:|swiftformat:|swift-format-ignore|sourcery:|periphery:",
        is_public=False, frameworks="XCTest, Swift Testing", test_files=r".*Tests?\.swift",
        test_folders=r"\w*Tests", cases=r"test.*|@Test", gaps=(r"@\w+(\(\))",),
    ),
    Outlined(
        "terraform", ".tf .tfvars .hcl", "#", "body", ",",
        r"tflint-ignore|tfsec:|trivy:|checkov:", is_public=False, grammar="hcl",
    ),
    Outlined(
        "zig", ".zig", "//", "ContainerDecl Block", ",", r"zig fmt: o", is_public=False,
        frameworks="zig test", test_files=r"tests?\.zig|.*_test\.zig", has_inline_tests=True,
    ),
)
# fmt: on
