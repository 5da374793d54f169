(function_definition) @definition.function
(class_definition) @definition.class
(decorated_definition) @definition.decorated
(type_alias_statement) @definition.type

(lambda) @scope.function
[
  (list_comprehension)
  (set_comprehension)
  (dictionary_comprehension)
  (generator_expression)
] @scope.block

[(assignment) (augmented_assignment) (named_expression)] @assignment
(for_statement left: (_) @binding)
(for_in_clause left: (_) @binding)
(as_pattern_target) @binding
(case_clause (case_pattern) @binding.case)
[(global_statement) (nonlocal_statement)] @binding.outer

[(import_statement) (import_from_statement) (future_import_statement)] @import

(if_statement) @guard.branch
[(try_statement) (with_statement)] @guard

(identifier) @reference.name
[(attribute) (call)] @reference.chain
(keyword_argument name: (identifier) @name)
