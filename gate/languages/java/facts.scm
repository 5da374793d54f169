[(class_declaration) (record_declaration)] @definition.class
[(interface_declaration) (annotation_type_declaration)] @definition.interface
(enum_declaration) @definition.enum
[
  (method_declaration)
  (constructor_declaration)
  (compact_constructor_declaration)
  (annotation_type_element_declaration)
] @definition.method
[(field_declaration) (constant_declaration)] @definition.field
(enum_constant) @definition.constant
(object_creation_expression (class_body) @definition.anonymous)

[(lambda_expression) (static_initializer)] @scope.function
[
  (block)
  (switch_block)
  (switch_rule)
  (for_statement)
  (catch_clause)
  (try_with_resources_statement)
] @scope.block

[
  (local_variable_declaration)
  (enhanced_for_statement)
  (resource)
  (catch_formal_parameter)
  (instanceof_expression)
  (type_pattern)
  (record_pattern_component)
] @binding

[(package_declaration) (import_declaration) (module_declaration)] @import
(switch_label (identifier) @guard.case)

(identifier) @reference.name
[(type_identifier) (scoped_type_identifier)] @reference.type
[
  (field_access)
  (method_invocation)
  (method_reference)
  (object_creation_expression)
  (explicit_constructor_invocation)
  (annotation)
  (marker_annotation)
] @reference.chain

(element_value_pair key: (identifier) @name)
(labeled_statement (identifier) @name)
(break_statement (identifier) @name)
(continue_statement (identifier) @name)
