(binary_operator
  lhs: [(identifier) (string)] @name
  operator: ["<-" "="]
  rhs: (function_definition) @head) @definition.function
(program (binary_operator lhs: (identifier) @name operator: ["<-" "="]) @definition.variable)
(call
  function: (identifier) @_word
  arguments: (arguments . (argument value: (string) @name) (argument value: (braced_expression) @body))
  (#match? @_word "^(test_that|it)$")) @definition.test
(function_definition) @scope

(binary_operator rhs: (function_definition)) @public

(program (call function: (identifier) @_word (#match? @_word "^(library|require|source)$")) @import)
