# The audit in C and C++. Expected results are model-labelled.

- id: c-include-cycle
  why: Two headers include each other; guards make it legal, so it warns.
  base:
    a.h: |
      #pragma once
      #include "b.h"
    b.h: |
      #pragma once
  head:
    b.h: |
      #pragma once
      #include "a.h"
  verdict: drift
  findings:
    - [new-cycle, b.h, 2, 'this closes a cycle of 2 files: `b.h` and `a.h`']
