(function_def (function_command (argument_list . (argument) @name))) @definition.function
(macro_def (macro_command (argument_list . (argument) @name))) @definition.macro
(source_file
  (normal_command (identifier) @_word (argument_list . (argument (unquoted_argument) @name) . (argument) @body)
    (#match? @_word "^(option|OPTION|set|SET)$")) @definition.variable)

((normal_command (identifier) @_word) @private (#match? @_word "^(set|SET)$"))

(source_file (normal_command (identifier) @_word (#match? @_word "^(include|INCLUDE)$")) @import)
(argument) @verbatim
