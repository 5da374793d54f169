(package_statement name: (_) @name (block)) @definition.module
(package_statement name: (_) @namespace .)
(subroutine_declaration_statement name: (_) @name) @definition.function
(source_file
  (expression_statement (assignment_expression left: (variable_declaration variable: (_ (varname) @name))) @head) @definition.variable)
(heredoc_content) @trailing
(anonymous_subroutine_expression) @scope

(expression_statement (assignment_expression left: (variable_declaration ["my" "state"]))) @private

; A module in lower case is a pragma.
(source_file (use_statement module: (package) @_module (#match? @_module "^[A-Z]")) @import)
(pod) @docstring
[(quoted_word_list) (substitution_regexp) (transliteration_expression) (data_section)] @verbatim
