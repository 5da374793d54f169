(class_specifier) @definition.record
(namespace_definition) @definition.namespace
[(alias_declaration) (concept_definition)] @definition.alias
[(using_declaration) (namespace_alias_definition)] @import

(template_declaration) @scope.template
[(lambda_expression) (catch_clause) (requires_expression)] @scope.parameters
[(if_statement) (while_statement) (switch_statement)] @scope.block
(for_range_loop) @scope.loop
(field_initializer) @binding.member

(qualified_identifier) @reference.type
(new_expression) @reference.chain

(reference_declarator (identifier) @name)
(optional_parameter_declaration declarator: (identifier) @name)
(destructor_name (identifier) @name)
