; What Jest, Vitest, Mocha and node:test tests are made of.

; `expect(x)` alone asserts nothing, so it counts with its matcher.
((call_expression function: (member_expression) @_callee) @assertion
  (#match? @_callee "^(expect|expectTypeOf)\\s*[(<.]|^(t\\.)?assert\\.|\\.should\\b|\\.expect$")
  (#not-match? @_callee "^expect\\.\\w+$|^expect\\(true\\)"))
((call_expression function: (identifier) @_callee) @assertion
  (#match? @_callee "^(assert|(assert|expect|check|verify)[A-Z]\\w*|(deep|not)?([sS]trict)?[eE]qual|ok)$")
  (#not-match? @_callee "^expectTypeOf$"))
((member_expression property: (property_identifier) @_name) @assertion
  (#match? @_name "^(true|false|null|undefined|ok|empty|exist)$")
  (#match? @assertion "^expect\\(|\\.should\\."))

((call_expression function: [(identifier) (member_expression)] @_callee) @skip
  (#match? @_callee "^(x(it|test|describe|context|specify)\\b|(it|test|describe|suite|context|specify)(\\.\\w+)*\\.(skip|skipIf|runIf|todo|fails|failing|fixme)\\b|(this|t|ctx|context)\\.(skip|todo)$)"))
((call_expression function: [(identifier) (member_expression)] @_callee) @focus
  (#match? @_callee "^(f(it|describe)\\b|(it|test|describe|suite|context|specify)(\\.\\w+)*\\.only\\b)"))
((arguments . [(string) (template_string)] . (object (pair key: (_) @_key value: (_) @_value) @skip))
  (#match? @_key "^(skip|todo)$")
  (#not-eq? @_value "false"))
((arguments . [(string) (template_string)] . (object (pair key: (_) @_key value: (true)) @focus))
  (#eq? @_key "only"))

(expression_statement
  (call_expression
    arguments: (arguments (_ body: (statement_block (return_statement) @exit)))))
((if_statement condition: (_) @_condition consequence: (_) @dead)
  (#match? @_condition "^\\((false|0)\\)$"))
((if_statement condition: (_) @_condition consequence: (return_statement)) @exit
  (#eq? @_condition "(true)"))
