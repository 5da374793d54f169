[(class_definition name: (_) @name) (object_definition name: (_) @name)] @definition.class
(package_object name: (_) @name) @definition.module
(trait_definition name: (_) @name) @definition.interface
(enum_definition name: (_) @name) @definition.enum
(type_definition name: (_) @name) @definition.type
[(function_definition name: (_) @name) (function_declaration name: (_) @name)] @definition.function
[
  (val_definition pattern: (identifier) @name)
  (var_definition pattern: (identifier) @name)
  (val_declaration name: (identifier) @name)
  (given_definition name: (_) @name)
] @definition.variable
(call_expression
  function: (call_expression function: (identifier) @_word arguments: (arguments . (string) @name))
  arguments: (_) @body
  (#match? @_word "^(test|it|property)$")) @definition.test
(infix_expression
  left: [(string) @name (infix_expression right: (string) @name)]
  operator: (identifier) @_word
  right: (block) @body
  (#eq? @_word "in")) @definition.test
[(block) (indented_block) (lambda_expression) (case_block) (instance_expression)] @scope

(annotation) @decorator
(modifiers (access_modifier) @_word (#match? @_word "^private")) @private.parent

; An import may bring implicit values, which no word shows.
(compilation_unit (import_declaration) @import)
