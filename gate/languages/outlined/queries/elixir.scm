(call
  target: (identifier) @_word
  (arguments . (alias) @name)
  (#match? @_word "^def(module|protocol|impl)$")) @definition.module
(call
  target: (identifier) @_word
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name)
    (binary_operator left: [(identifier) @name (call target: (identifier) @name)] operator: "when")
  ] (keywords)? @body)
  (#match? @_word "^def(p|macrop?|guardp?|delegate|np?)?$")) @definition.function
(do_block
  (unary_operator
    operator: "@"
    operand: (call target: (identifier) @name (arguments) @body)
    (#not-match? @name "^(\\w*doc|spec|impl|\\w*tag|deprecated|behaviour|derive|typep?|opaque|\\w*callback)$")
  ) @definition.constant @private)
(call target: (identifier) @_word (arguments . (string) @name) (#eq? @_word "describe")) @definition.suite
(call
  target: (identifier) @_word
  (arguments . (string) @name)
  (#match? @_word "^(test|property)$")) @definition.test

(unary_operator
  operand: (call target: (identifier) @_word)
  (#match? @_word "^(doc|spec|impl|tag|deprecated)$")) @attached
; An example after `iex>` is run as a test.
((unary_operator operator: "@" operand: (call target: (identifier) @_word (arguments [(string) (sigil)]))) @docstring
  (#match? @_word "^(module|type)?doc$")
  (#not-match? @docstring "iex.*>"))
((call target: (identifier) @_word) @private (#match? @_word "^def(macro|guard|n)?p$"))

((call target: (identifier) @_word (arguments . [(alias) @import.path (dot (tuple (alias) @import.path))] .)) @import
  (#match? @_word "^(alias|require)$"))
((call target: (identifier) @_word (arguments . (alias))) @import (#match? @_word "^(alias|import)$"))
(quoted_atom) @verbatim
(quoted_keyword) @verbatim
