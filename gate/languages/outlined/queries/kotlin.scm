(class_declaration "interface" (type_identifier) @name) @definition.interface
(class_declaration "enum" (type_identifier) @name) @definition.enum
(class_declaration (type_identifier) @name) @definition.class
(object_declaration (type_identifier) @name) @definition.class
(type_alias (type_identifier) @name) @definition.type
(function_declaration
  (receiver_type (user_type . (type_identifier) @name))
  (simple_identifier) @name) @definition.function
(function_declaration (simple_identifier) @name) @definition.function
(secondary_constructor "constructor" @name ")"? (function_value_parameters)) @definition.function
(property_declaration (variable_declaration (simple_identifier) @name)) @definition.variable
[(getter) (setter)] @trailing
[(lambda_literal) (anonymous_function) (anonymous_initializer) (object_literal)] @scope

(annotation) @decorator
(modifiers (visibility_modifier) @_word (#match? @_word "private|internal")) @private.parent

(import_header (import_alias (type_identifier) @import.name)) @import
(import_header (identifier (simple_identifier) @import.name .) . [(line_comment) (multiline_comment)]* .) @import
(import_header) @import
