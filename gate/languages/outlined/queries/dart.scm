[
  (class_definition name: (_) @name)
  (mixin_declaration (identifier) @name)
  (extension_declaration name: (_) @name)
] @definition.class
(enum_declaration name: (_) @name) @definition.enum
(type_alias (type_identifier) @name . ["=" (type_parameters) (formal_parameter_list)]) @definition.type
(method_signature (_ (identifier) @name . (formal_parameter_list))) @definition.function
(method_signature (_ name: (identifier) @name)) @definition.function
(method_signature (operator_signature (binary_operator) @name)) @definition.function
(declaration (_ (identifier) @name . (formal_parameter_list))) @definition.function
(declaration (getter_signature name: (_) @name)) @definition.function
(declaration (_ [(initialized_identifier . (identifier) @name) (static_final_declaration . (identifier) @name)] @head)) @definition.variable
(program [
  (function_signature name: (_) @name)
  (getter_signature name: (_) @name)
  (setter_signature name: (_) @name)
] @definition.function)
(program [
  (static_final_declaration_list . (_ . (identifier) @name) @head)
  (initialized_identifier_list . (_ . (identifier) @name) @head)
] @definition.variable)
(expression_statement
  . (identifier) @_word
  . (selector (argument_part (arguments . (argument (string_literal) @name) . (_) @body)))
  (#match? @_word "^test(Widgets)?$")) @definition.test
(expression_statement
  . (identifier) @_word
  . (selector (argument_part (arguments . (argument (string_literal) @name) . (_) @body)))
  (#eq? @_word "group")) @definition.suite

; The grammar lays a declaration's parts side by side.
[(function_body) ";"] @trailing
(annotation) @attached @decorator
(program [
  (const_builtin) (final_builtin) (inferred_type) (type_identifier) (type_arguments)
  (nullable_type) (function_type) "late"
] @attached)

(import_or_export (library_import (import_specification "as" (identifier) @import.name))) @import
(import_or_export (library_import)) @import
