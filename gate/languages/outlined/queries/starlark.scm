(function_definition name: (_) @name) @definition.function
(module (expression_statement (assignment left: (identifier) @name) @head) @definition.variable)
(module (expression_statement
  (call arguments: (argument_list
    (keyword_argument name: (identifier) @_word value: (string) @name)
    (#eq? @_word "name")) @body)) @definition.target @private)

(module . (expression_statement . (string) .) @docstring)
(function_definition body: (block . (expression_statement . (string) .) @docstring))

(module (expression_statement (call
  function: (identifier) @_word
  arguments: (argument_list (string) [(string) @import.name (keyword_argument name: (_) @import.name)])
  (#eq? @_word "load"))) @import)
