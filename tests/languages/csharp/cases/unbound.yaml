# Names that nothing binds.
# Expected results are model-labelled.

- id: using-forgotten
  why: A type of the project is used without its namespace.
  base: &id001
    Shop.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    Order.cs: |
      namespace Shop.Models;

      public class Order { }
    A.cs: |
      using Shop.Models;

      namespace Shop.Web;

      class A
      {
          Order order;
      }
    B.cs: |
      namespace Shop.Web;

      class B
      {
          object F(int x) => x;
      }
  head:
    B.cs: |
      namespace Shop.Web;

      class B
      {
          object F(int x) => new Order();
      }
  verdict: broken
  findings:
    - [dangling-reference, B.cs, 5, B.cs neither defines nor imports `Order`]

- id: namesake-in-a-library
  why: A library that only this file uses may have such a type.
  base:
    Shop.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    Order.cs: |
      namespace Shop.Models;

      public class Order { }
    A.cs: |
      using Shop.Models;

      namespace Shop.Web;

      class A
      {
          Order order;
      }
    B.cs: |
      using Stripe;
      namespace Shop.Web;

      class B
      {
          object F(int x) => x;
      }
  head:
    B.cs: |
      using Stripe;
      namespace Shop.Web;

      class B
      {
          object F(int x) => new Order();
      }
  verdict: held

- id: variable-invented
  why: No variable has the name.
  base: *id001
  head:
    B.cs: |
      namespace Shop.Web;

      class B
      {
          object F(int x) => x + total;
      }
  verdict: broken
  findings:
    - [dangling-reference, B.cs, 5, '`B` has no `total`']

- id: query-variable
  why: A query binds its own names.
  base: *id001
  head:
    B.cs: |
      namespace Shop.Web;

      class B
      {
          object F(int x) => from n in new[] { x } let total = n select total;
      }
  verdict: held
