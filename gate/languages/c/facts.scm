(function_definition) @definition.function
[(declaration) (field_declaration) (type_definition)] @definition.declaration
[(struct_specifier) (union_specifier) (enum_specifier)] @definition.record
(enumerator) @definition.constant
(translation_unit (expression_statement) @definition.unread)
(declaration_list (expression_statement) @definition.unread)

[(compound_statement) (for_statement)] @scope.block
(compound_literal_expression) @binding.literal

(identifier) @reference.name
(type_identifier) @reference.type
[(field_expression) (call_expression)] @reference.chain

(parameter_declaration declarator: (identifier) @name)
(pointer_declarator declarator: (identifier) @name)
(array_declarator declarator: (identifier) @name)
(function_declarator declarator: (identifier) @name)
(attribute name: (identifier) @name)
(attribute_specifier) @binding.nothing
