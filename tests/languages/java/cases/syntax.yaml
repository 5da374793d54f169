# Syntax that the grammar lacks.
# Expected results are model-labelled.

- id: statements-before-super
  why: A constructor may compute before it calls its parent's.
  base:
    A.java: |
      class A {
          A(int x) {}
      }
  head:
    B.java: |
      class B extends A {
          B(int x) {
              int y = x + 1;
              super(y);
          }
      }
  verdict: held

- id: late-super-must-fit
  why: That call is checked like any other.
  base:
    A.java: |
      class A {
          A(int x) {}
      }
  head:
    B.java: |
      class B extends A {
          B(int x) {
              int y = x + 1;
              super(x, y);
          }
      }
  verdict: broken
  findings:
    - [broken-call, B.java, 4, 'this call of `A.A` passes 2 positional arguments, and it takes 1']
