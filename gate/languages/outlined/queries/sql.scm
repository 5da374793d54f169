(statement (create_table (object_reference) @name (column_definitions)? @body)) @definition.table
(statement [
  (create_view (object_reference) @name (create_query) @body)
  (create_materialized_view (object_reference) @name (create_query) @body)
]) @definition.view
(statement (create_function (object_reference) @name (function_body) @body)) @definition.function
(statement (create_type (object_reference) @name) @head) @definition.type
(statement (create_index column: (_) @name)) @definition.index
(statement (create_trigger (object_reference) @name)) @definition.trigger
(statement (create_sequence (object_reference) @name)) @definition.sequence
(enum_elements) @body

(literal) @verbatim
