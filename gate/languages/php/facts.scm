(class_declaration) @definition.class
(interface_declaration) @definition.interface
(trait_declaration) @definition.trait
(enum_declaration) @definition.enum
(anonymous_class) @definition.anonymous
(function_definition) @definition.function
(method_declaration) @definition.method
(property_declaration) @definition.field
(const_declaration) @definition.constant
(enum_case) @definition.case
((expression_statement (function_call_expression function: (_) @_define)) @definition.defined
  (#match? @_define "^\\\\?define$"))
((expression_statement [(function_call_expression) (member_call_expression)]) @definition.test
  (#match? @definition.test "^(it|test|describe|arch|beforeEach)\\s*\\("))
[(use_as_clause) (use_instead_of_clause)] @adaptation

(namespace_definition) @namespace
(namespace_use_declaration) @import
[
  (require_expression)
  (require_once_expression)
  (include_expression)
  (include_once_expression)
] @include

[(anonymous_function) (arrow_function) (property_hook)] @scope.function
[(for_statement) (foreach_statement) (while_statement) (do_statement)] @scope.loop
[
  (assignment_expression)
  (augmented_assignment_expression)
  (reference_assignment_expression)
] @assignment
(array_element_initializer (by_ref (variable_name) @binding))
(global_declaration (variable_name) @binding)
(static_variable_declaration name: (variable_name) @binding)
(catch_clause) @binding.catch
(arguments) @passing
; A pattern that looked inside would take time by the square of a long `a . b . c`.
(binary_expression) @operation
(comment) @comment

((function_call_expression function: (_) @_probe) @probe
  (#match? @_probe "^\\\\?(\\w+_exists|is_callable|defined|class_alias)$")
  (#not-match? @_probe "(file|key)_exists$"))
((function_call_expression
  function: (name) @_test
  arguments: (arguments (argument (_) @probe.property)))
  (#match? @_test "^(isset|empty)$"))
(unset_statement (_) @probe.property)
(assignment_expression left: (member_access_expression name: (_) @probe.store))
(augmented_assignment_expression left: (member_access_expression name: (_) @probe.store))
(reference_assignment_expression left: (member_access_expression name: (_) @probe.store))
(list_literal (member_access_expression name: (_) @probe.store))
(assignment_expression
  left: (subscript_expression . (member_access_expression name: (_) @probe.store)))
[(if_statement) (else_if_clause) (conditional_expression)] @guard.if
(try_statement) @guard.try
((member_call_expression name: (name) @_expects) @guard.expected
  (#match? @_expects "^(expectException|throws|toThrow)$"))

(named_type) @class
(base_clause (_) @class)
(class_interface_clause (_) @class)
(use_declaration [(name) (qualified_name) (relative_name)] @class)
(use_instead_of_clause (name) @class)
(attribute . (_) @class.lenient)
[
  (class_constant_access_expression)
  (scoped_call_expression)
  (scoped_property_access_expression)
] @class.scope

[
  (primary_expression/name)
  (primary_expression/qualified_name)
  (primary_expression/relative_name)
] @reference.name
[
  (member_access_expression)
  (nullsafe_member_access_expression)
  (member_call_expression)
  (nullsafe_member_call_expression)
  (scoped_call_expression)
  (scoped_property_access_expression)
  (class_constant_access_expression)
  (function_call_expression)
  (object_creation_expression)
] @reference.chain
