(module_definition name: (_) @name) @definition.module
(struct_definition (type_head) @name.first) @definition.class
(abstract_definition (type_head) @name.first) @definition.type
(function_definition (signature) @name.first) @definition.function
(macro_definition (signature) @name.first) @definition.macro
(assignment . [(call_expression) (where_expression)] @name.first . (operator) @body) @definition.function
(const_statement (assignment . (identifier) @name . (operator) @body)) @definition.constant
(macrocall_expression
  (macro_identifier) @_word
  (macro_argument_list . (string_literal) @name . (_) @body)
  (#match? @_word "^@test(set|item)$")) @definition.test
[(let_statement) (do_clause) (quote_statement)] @scope

((string_literal) @docstring
  . [(function_definition) (macro_definition) (struct_definition) (abstract_definition) (module_definition)]
  (#not-match? @docstring "jldoctest|\\$"))

(export_statement (identifier) @export.name) @export
[(using_statement) (import_statement)] @import
(command_literal) @verbatim
(prefixed_command_literal) @verbatim
