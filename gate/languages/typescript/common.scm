[(function_declaration) (generator_function_declaration)] @definition.function
(class_declaration) @definition.class
[(lexical_declaration) (variable_declaration)] @definition.variable
[(method_definition) (pair)] @definition.member
(expression_statement) @definition.statement

[(arrow_function) (function_expression) (generator_function)] @scope.function
(class) @scope.class
[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope.block

[(assignment_expression) (augmented_assignment_expression)] @assignment

(import_statement) @import
(export_statement) @export

(try_statement) @guard.try
(comment) @guard.comment
(binary_expression) @guard.operator

[(identifier) (shorthand_property_identifier)] @reference.name
[(member_expression) (call_expression) (new_expression)] @reference.chain
