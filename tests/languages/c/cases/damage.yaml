# `incomplete` where macros leave code unread.
# Expected results are model-labelled.

- id: old-damage-same-names
  why: The edit brings no name or call that the file lacked.
  base:
    a.h: |
      int grow(int by);
      int limit(void);

      int size(int a) {
        return a @ grow(1) $ 2;
      }
  head:
    a.h: |
      int grow(int by);
      int limit(void);

      int size(int a) {
        return a @ grow(limit()) $ 3;
      }
  verdict: held
  notes:
    - [incomplete, a.h, 5, 'this code could not be parsed, so its symbols and references were not checked']

- id: old-damage-new-name
  why: It may be made up.
  base:
    a.h: |
      int grow(int by);
      int limit(void);

      int size(int a) {
        return a @ grow(1) $ 2;
      }
  head:
    a.h: |
      int grow(int by);
      int limit(void);

      int size(int a) {
        return a @ shrink(1) $ 2;
      }
  verdict: drift
  findings:
    - [incomplete, a.h, 5, 'this code could not be parsed, so its symbols and references were not checked']

- id: old-damage-new-argument
  why: The call may no longer fit.
  base:
    a.h: |
      int grow(int by);
      int limit(void);

      int size(int a) {
        return a @ grow(1) $ 2;
      }
  head:
    a.h: |
      int grow(int by);
      int limit(void);

      int size(int a) {
        return a @ grow(1, 2) $ 2;
      }
  verdict: drift
  findings:
    - [incomplete, a.h, 5, 'this code could not be parsed, so its symbols and references were not checked']

- id: old-damage-unbalanced
  why: This is a new syntax error.
  base:
    a.h: |
      int grow(int by);
      int limit(void);

      int size(int a) {
        return a @ grow(1) $ 2;
      }
  head:
    a.h: |
      int grow(int by);
      int limit(void);

      int size(int a) {
        return a @ grow((1) $ 2;
      }
  verdict: drift
  findings:
    - [incomplete, a.h, 4, 'this code could not be parsed, so its symbols and references were not checked']

- id: macro-before-a-constructor
  why: It parses, and so does a deleted template.
  base: {README: ''}
  head:
    a.hpp: |
      template <typename T> class buffer {
       private:
        T* ptr_;

       protected:
        LIB_CONSTEXPR buffer(grow_fun grow, size_t sz) noexcept
            : size_(sz), grow_(grow) {
          ptr_ = nullptr;
        }
      };

      template <typename... T> void make(const T&...) = delete;
  verdict: held
