; What tests are made of, in GoogleTest, Catch2, doctest and Unity, or with plain assertions.

((call_expression function: (identifier) @_name) @assertion
  (#match? @_name "(?i)assert|^(\\w+_)?(expect|require|check|verify)(_|$)|^(TEST_)?FAIL(_|$)")
  (#not-match? @assertion "^\\w+\\s*\\(\\s*(true|1)\\s*\\)$"))

((call_expression function: (identifier) @_name) @skip
  (#match? @_name "^(GTEST_SKIP|SKIP|TEST_IGNORE(_MESSAGE)?|RETURN_SKIP)$"))

(function_definition body: (compound_statement (return_statement) @exit))
((if_statement condition: (_) @_condition consequence: (_) @dead)
  (#match? @_condition "^\\(\\s*(0|false)\\s*\\)$"))
((if_statement condition: (_) @_condition consequence: (_) @_then) @exit
  (#match? @_condition "^\\(\\s*(1|true)\\s*\\)$")
  (#match? @_then "^\\{?\\s*return\\b"))
