; What Rust's tests are made of. A macro whose arguments parse is a call here, with `_` for its `!`.

([(macro_invocation macro: (_) @_name) (call_expression function: (_) @_name)] @assertion
  (#match? @_name "^(\\w+::)*((debug_|prop_)?assert\\w*|(panic|unreachable)_?$)")
  (#not-match? @assertion "^assert[_!]\\(true[,)]"))
((call_expression function: (field_expression field: (_) @_name)) @assertion
  (#match? @_name "^(assert\\w*|unwrap_err|expect_err)$"))
((attribute_item (attribute . (_) @_name)) @assertion
  (#match? @_name "^(test_)?case(::\\w+)?$"))

((attribute_item (attribute . (identifier) @_name)) @skip
  (#match? @_name "^(ignore|should_panic)$"))
((attribute_item (attribute . (identifier) @_name arguments: (_) @_arguments)) @skip
  (#eq? @_name "cfg_attr")
  (#match? @_arguments ",\\s*ignore\\b"))
((attribute_item (attribute . (identifier) @_name arguments: (_) @_arguments)) @skip
  (#eq? @_name "cfg")
  (#match? @_arguments "^\\((any\\(\\)|false|FALSE|not\\(test\\))\\)$"))

(function_item body: (block (expression_statement (return_expression)) @exit))
((if_expression condition: (boolean_literal) @_condition consequence: (_) @dead)
  (#eq? @_condition "false"))
((expression_statement
  (if_expression condition: (boolean_literal) @_condition consequence: (_) @_then)) @exit
  (#eq? @_condition "true")
  (#match? @_then "^\\{\\s*return\\b"))
