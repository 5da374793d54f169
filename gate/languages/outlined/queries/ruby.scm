(module name: (_) @name) @definition.module
(class name: (_) @name) @definition.class
(call
  method: (identifier) @_word
  arguments: (argument_list . [(method name: (_) @name) (singleton_method name: (_) @name)] @head .)
  (#match? @_word "^(p(rivate|rotected|ublic)(_class_method)?|module_function)$")) @definition.function
[(method name: (_) @name) (singleton_method name: (_) @name)] @definition.function
(assignment left: (constant) @name) @definition.constant
(call
  !receiver
  method: (identifier) @_word
  arguments: (argument_list . (simple_symbol) @name .)
  (#match? @_word "^attr_(reader|writer|accessor)$")) @definition.field
(call
  method: (identifier) @_word
  arguments: (argument_list . [(string) (constant) (scope_resolution)] @name)
  block: (_) @body
  (#match? @_word "^[xf]?(describe|context|feature)$")) @definition.suite
(call
  !receiver
  method: (identifier) @_word
  arguments: (argument_list . (string) @name)
  block: (_) @body
  (#match? @_word "^[xf]?(it|specify|scenario|test)$")) @definition.test

(heredoc_body) @trailing
((call !receiver method: (identifier) @_word) @attached (#eq? @_word "sig"))
((call method: (identifier) @_word arguments: (_)) @private (#match? @_word "^(private|protected)"))
(call
  method: (identifier) @_word
  arguments: (argument_list (simple_symbol) @private.name)
  (#match? @_word "^(private|protected)"))
(body_statement (identifier) @private.rest (#match? @private.rest "^(private|protected)$"))
(body_statement (identifier) @public.rest (#eq? @public.rest "public"))
(singleton_method) @public

(program
  (call method: (identifier) @_word arguments: (argument_list . (string) @import.path .)) @import
  (#match? @_word "^require(_relative)?$"))
(subshell) @verbatim
(delimited_symbol) @verbatim
