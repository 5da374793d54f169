(class_declaration "extension" name: (user_type (type_identifier)+ @name)) @definition.extension
(class_declaration "enum" name: (_) @name) @definition.enum
(class_declaration name: (_) @name) @definition.class
(protocol_declaration name: (_) @name) @definition.interface
(typealias_declaration (type_identifier) @name) @definition.type
(function_declaration "func" . _ @name) @definition.function
(protocol_function_declaration "func" . _ @name) @definition.function
(init_declaration "init" @name) @definition.function
(deinit_declaration "deinit" @name) @definition.function
(subscript_declaration "subscript" @name) @definition.function
(property_declaration (pattern (simple_identifier) @name)) @definition.variable
(protocol_property_declaration (pattern (simple_identifier) @name)) @definition.variable
(computed_property) @body
[(lambda_literal) (statements)] @scope

(attribute) @decorator
(modifiers (visibility_modifier) @_word (#match? @_word "^(public|open)$")) @public.parent
(modifiers (visibility_modifier) @_word (#match? @_word "^(\\w*private|internal|package)$")) @private.parent
(protocol_body "{" @public.rest)
(class_declaration
  (modifiers (visibility_modifier) @_word (#eq? @_word "public"))
  "extension"
  (class_body "{" @public.rest))

(import_declaration) @import
