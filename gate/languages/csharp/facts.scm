[(namespace_declaration) (file_scoped_namespace_declaration)] @namespace
(using_directive) @import

[
  (class_declaration)
  (record_declaration)
  (struct_declaration)
  (union_declaration)
  (interface_declaration)
  (enum_declaration)
] @definition.class
(delegate_declaration) @definition.type
[
  (method_declaration)
  (constructor_declaration)
  (destructor_declaration)
  (operator_declaration)
  (conversion_operator_declaration)
] @definition.method
(local_function_statement) @definition.function
[(property_declaration) (indexer_declaration) (event_declaration)] @definition.property
[(field_declaration) (event_field_declaration)] @definition.field
(enum_member_declaration) @definition.constant
(extension_declaration) @definition.extension

[(lambda_expression) (anonymous_method_expression) (accessor_declaration)] @scope.function
[
  (block)
  (switch_body)
  (switch_section)
  (switch_expression_arm)
  (for_statement)
  (while_statement)
  (do_statement)
  (using_statement)
  (fixed_statement)
  (catch_clause)
  (query_expression)
] @scope.block
(global_statement) @scope.program

[
  (variable_declaration)
  (foreach_statement)
  (catch_declaration)
  (declaration_expression)
  (declaration_pattern)
  (recursive_pattern)
  (list_pattern)
  (var_pattern)
  (parenthesized_variable_designation)
  (query_expression)
  (from_clause)
  (join_clause)
  (join_into_clause)
  (let_clause)
] @binding

[
  (initializer_expression)
  (with_expression)
  (anonymous_object_creation_expression)
  (property_pattern_clause)
  (positional_pattern_clause)
  (attribute_argument_list)
] @keys

; Nodes among whose children some names are types, or labels. Patterns for those take long to compile.
[
  (array_type)
  (as_expression)
  (base_list)
  (cast_expression)
  (conversion_operator_declaration)
  (default_expression)
  (explicit_interface_specifier)
  (function_pointer_parameter)
  (function_pointer_type)
  (nullable_type)
  (parameter)
  (pointer_type)
  (receiver_parameter)
  (ref_type)
  (scoped_type)
  (sizeof_expression)
  (tuple_element)
  (type_argument_list)
  (type_parameter_constraint)
  (type_pattern)
  (typeof_expression)
  (union_case_list)
] @types
[
  (argument)
  (extern_alias_directive)
  (goto_statement)
  (labeled_statement)
  (type_parameter_constraints_clause)
] @label

(identifier) @reference.name
[(qualified_name) (alias_qualified_name) (generic_name)] @reference.type
[
  (member_access_expression)
  (conditional_access_expression)
  (invocation_expression)
  (object_creation_expression)
  (implicit_object_creation_expression)
  (constructor_initializer)
  (attribute)
] @reference.chain
