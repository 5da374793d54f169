(source (list_lit
  . (sym_lit name: (_) @_word) . (sym_lit name: (_) @name) . (str_lit)? . [(vec_lit) (list_lit)]
  (#match? @_word "^def(n-?|macro)$")) @definition.function)
(source (list_lit . (sym_lit name: (_) @_word) . (sym_lit name: (_) @name) (#eq? @_word "deftest")) @definition.test)
(source (list_lit
  . (sym_lit name: (_) @_word) . (sym_lit name: (_) @name)
  (#match? @_word "^def(record|type|protocol|interface)$")) @definition.type)
(source (list_lit
  . (sym_lit name: (_) @_word) . (sym_lit name: (_) @name)
  (#match? @_word "^def(n-?|macro|multi|method)$")) @definition.function)
(source (list_lit . (sym_lit name: (_) @_word) . (sym_lit name: (_) @name) (#match? @_word "^def(once)?$")) @definition.variable)
(source (list_lit (vec_lit) . value: (_) @body))
(source (list_lit . (sym_lit) . (sym_lit) . value: (_) @body .))

((list_lit . (sym_lit name: (_) @_word)) @private (#eq? @_word "defn-"))
((list_lit . (sym_lit) . (sym_lit meta: (_) @_meta)) @private (#match? @_meta ":private"))
(list_lit . (sym_lit name: (_) @_word) . (sym_lit) . (str_lit) @docstring . (_) (#match? @_word "^(ns|defn-?|defmacro)$"))

(source (list_lit (list_lit
  . (kwd_lit) @_word
  (vec_lit . (sym_lit) . (kwd_lit) @_as . (sym_lit) @import.name .) @import
  (#eq? @_word ":require") (#eq? @_as ":as"))))
(source (list_lit (list_lit . (kwd_lit) @_word (vec_lit) @import (#match? @_word "^:(require|import)$"))))
(str_lit) @verbatim
