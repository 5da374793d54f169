(function_definition name: (_) @name) @definition.function
(program [
  (variable_assignment name: (variable_name) @name)
  (declaration_command . (variable_assignment name: (variable_name) @name) @head .)
] @definition.variable)

(declaration_command "export") @public
(declaration_command "export" (variable_name) @public.name)

(program (command name: (command_name) @_word (#match? @_word "^(source|\\.)$")) @import)
[(expansion) (concatenation)] @verbatim
