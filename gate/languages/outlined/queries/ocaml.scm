(module_definition (module_binding (module_name) @name) @head) @definition.module
(module_type_definition (module_type_name) @name) @definition.interface
(type_definition . (type_binding name: (_) @name) @head) @definition.type
(exception_definition (constructor_declaration (constructor_name) @name)) @definition.type
(class_definition (class_binding (class_name) @name) @head) @definition.class
(method_definition (method_name) @name) @definition.function
(external (value_name) @name) @definition.function
((value_definition (attribute_id) @_word (let_binding pattern: (string) @name) @head) @definition.test
  (#match? @_word "test"))
(value_definition (let_binding pattern: (value_name) @name (parameter)) @head) @definition.function
(value_definition (let_binding pattern: (value_name) @name) @head) @definition.variable
(let_expression) @ignored

(compilation_unit (open_module) @import)
