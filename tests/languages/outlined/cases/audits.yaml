# The audit in the outlined languages. Expected results are model-labelled.

- id: ruby-scope
  why: Symbol scope works in a language with no resolver.
  base:
    cart.rb: |
      class Cart
        def total
          1
        end

        def label
          'a'
        end
      end
  head:
    .gate/tasks/001-task/spec.md: |
      ---
      touches:
        - file: cart.rb
          symbols: [Cart.total]
      ---
      ## Goals
      Make the change.

      ## Acceptance Criteria
      The tests pass.
    cart.rb: |
      class Cart
        def total
          2
        end

        def label
          'b'
        end
      end
  verdict: broken
  findings:
    - [symbol-out-of-scope, cart.rb, 6, in this file the spec names only `Cart.total`]
