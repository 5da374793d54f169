(function_statement (function_name) @name) @definition.function
(class_statement . (simple_name) @name) @definition.class
(enum_statement . (simple_name) @name) @definition.enum
(class_method_definition (simple_name) @name) @definition.function
(class_property_definition (variable) @name) @definition.field
(pipeline (pipeline_chain . (command
  (command_name) @_word
  (command_elements
    (array_literal_expression (unary_expression (string_literal) @name))
    (array_literal_expression (unary_expression (script_block_expression) @body)))
  (#match? @_word "^(Describe|Context)$")))) @definition.suite
(pipeline (pipeline_chain . (command
  (command_name) @_word
  (command_elements
    (array_literal_expression (unary_expression (string_literal) @name))
    (array_literal_expression (unary_expression (script_block_expression) @body)))
  (#eq? @_word "It")))) @definition.test

((_ (class_attribute) @_word) @private (#match? @_word "^[hH]idden$"))

(program (statement_list
  (pipeline (pipeline_chain . (command (command_name) @_word) .)) @import
  (#eq? @_word "Import-Module")))
