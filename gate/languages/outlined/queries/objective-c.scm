[(class_interface . (identifier) @name) (class_implementation . (identifier) @name)] @definition.class
(protocol_declaration . (identifier) @name) @definition.interface
; A method is named by the first word of its selector.
[(method_definition (identifier) @name) (method_declaration (identifier) @name)] @definition.function
(property_declaration
  (struct_declaration (struct_declarator [(identifier) @name (pointer_declarator (identifier) @name)]))) @definition.field
(function_definition declarator: [
  (function_declarator declarator: (identifier) @name)
  (pointer_declarator (function_declarator declarator: (identifier) @name))
]) @definition.function
(translation_unit
  (declaration declarator: (init_declarator declarator: [(identifier) @name (pointer_declarator (identifier) @name)]) @head) @definition.variable)
[(preproc_def name: (_) @name) (preproc_function_def name: (_) @name)] @definition.macro
[
  (preproc_arg) (compound_statement) (implementation_definition) (instance_variables)
  (method_declaration) (property_declaration) "@end"
] @body

; The header, and not this file, says what a class offers.
(function_definition) @public
((function_definition (storage_class_specifier) @_word) @private (#eq? @_word "static"))

[(preproc_include) (module_import)] @import
