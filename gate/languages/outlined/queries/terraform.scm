; Symbols are named as Terraform addresses them.
(config_file (body
  (block . (identifier) @_word . (string_lit) @name . (string_lit) @name (#eq? @_word "resource")) @definition.resource))
(config_file (body
  (block . (identifier) @_word . (string_lit) @name (#eq? @_word "variable") (#set! prefix "var")) @definition.variable @public))
(config_file (body
  (block . (identifier) @_word . (string_lit) @name (#eq? @_word "output") (#set! prefix "output")) @definition.output @public))
(config_file (body
  (block . (identifier) @_word (#eq? @_word "locals") (#set! prefix "local")) @definition.block))
(block
  . (identifier) @_word
  (body (attribute . (identifier) @name) @definition.variable)
  (#eq? @_word "locals"))
(config_file (body (block . (identifier) @name . (string_lit)* @name . (block_start)) @definition.block))
(block_start) @body

(quoted_template) @verbatim
