[(contract_declaration name: (_) @name) (library_declaration name: (_) @name)] @definition.class
(interface_declaration name: (_) @name) @definition.interface
(enum_declaration name: (_) @name) @definition.enum
[(struct_declaration name: (_) @name) (error_declaration name: (_) @name)] @definition.type
(event_definition name: (_) @name) @definition.event
[
  (function_definition name: (_) @name)
  (modifier_definition name: (_) @name)
  (constructor_definition "constructor" @name)
  (fallback_receive_definition ["fallback" "receive"] @name)
] @definition.function
[(state_variable_declaration name: (_) @name) (constant_variable_declaration name: (_) @name)] @definition.variable

((function_definition (visibility) @_word) @private (#eq? @_word "private"))
((state_variable_declaration) @private (#not-match? @private "\\bpublic\\b"))

(import_directive alias: (_) @import.name) @import
(import_directive import_name: (_) @import.name !alias) @import
(import_directive) @import
