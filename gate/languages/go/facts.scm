[(function_declaration) (method_declaration)] @definition.function
[(type_spec) (type_alias)] @definition.type
(type_spec type: (struct_type (field_declaration_list (field_declaration) @definition.field)))
(type_spec type: (interface_type (method_elem) @definition.method))
[(const_declaration) (var_declaration)] @definition.values

(func_literal) @scope.function
[
  (block)
  (if_statement)
  (for_statement)
  (expression_switch_statement)
  (type_switch_statement)
  (communication_case)
] @scope.block
[(expression_case) (type_case) (default_case)] @scope.case

[(short_var_declaration) (range_clause) (receive_statement)] @binding
(parameter_list) @parameters
(composite_literal) @literal
[(package_clause) (import_spec)] @import

(identifier) @reference.name
[(type_identifier) (qualified_type)] @reference.type
[(selector_expression) (call_expression) (type_conversion_expression)] @reference.chain
