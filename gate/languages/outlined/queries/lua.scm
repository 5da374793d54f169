(function_declaration name: (_) @name) @definition.function
(chunk [
  (assignment_statement
    (variable_list . [(identifier) (dot_index_expression)] @name .)
    (expression_list . (function_definition) @head .))
  (variable_declaration (assignment_statement
    (variable_list . (identifier) @name .)
    (expression_list . (function_definition) @head .)))
] @definition.function)
(chunk [
  (assignment_statement (variable_list . [(identifier) (dot_index_expression)] @name .))
  (variable_declaration (assignment_statement (variable_list . (identifier) @name .)) @head)
] @definition.variable)
(function_call
  name: (identifier) @_word
  arguments: (arguments . (string) @name . (function_definition) @body)
  (#match? @_word "^(describe|context)$")) @definition.suite
(function_call
  name: (identifier) @_word
  arguments: (arguments . (string) @name . (function_definition) @body)
  (#match? @_word "^(it|test)$")) @definition.test
(function_definition) @scope

[(function_declaration "local") (variable_declaration)] @private

(chunk
  (variable_declaration (assignment_statement
    (variable_list . (identifier) @import.name .)
    (expression_list . (function_call name: (identifier) @_word) .))) @import
  (#eq? @_word "require"))
