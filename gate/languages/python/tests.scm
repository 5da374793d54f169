; What pytest and unittest tests are made of.

((assert_statement) @assertion
  (#not-match? @assertion "^assert\\s+(True|1)\\s*(,|$)"))
((call function: [(identifier) @_name (attribute attribute: (identifier) @_name)]) @assertion
  (#match? @_name "^_?(assert|check_|verify_|expect_|(raises|warns|deprecated_call|fail)$)")
  (#not-match? @assertion "^self.assertTrue\\(True\\)"))

((decorator) @skip
  (#match? @skip "^@([\\w.]+\\.)?(skip\\w*|xfail|expectedFailure)\\b"))
((call function: (_) @_name) @skip
  (#match? @_name "(^|\\.)(skipTest|SkipTest)$|^(pytest\\.)?(skip|xfail)$"))
((assignment left: (identifier) @_name right: (_) @_value) @skip.all
  (#match? @_name "^(pytestmark|__test__)$")
  (#match? @_value "skip|xfail|^False$"))

(function_definition body: (block (return_statement) @exit))
