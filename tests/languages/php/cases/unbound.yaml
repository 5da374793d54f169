# Classes that are named where nothing loads them.
# Expected results are model-labelled.

- id: use-forgotten
  why: The test is never true without the `use`.
  base: &id001
    composer.json: |
      {"autoload": {"psr-4": {"App\\": "src/"}}}
    src/Errors/Failure.php: |
      <?php
      namespace App\Errors;

      class Failure extends \Exception {}
    src/A.php: |
      <?php
      namespace App;

      use App\Errors\Failure;

      class A { function f() { throw new Failure(); } }
  head:
    src/B.php: |
      <?php
      namespace App;

      class B { function f($e) { return $e instanceof Failure; } }
  verdict: broken
  findings:
    - [dangling-reference, src/B.php, 4, App has no `Failure`]

- id: asks-whether-it-exists
  why: The code expects that it may be absent.
  base: *id001
  head:
    src/B.php: |
      <?php
      namespace App;

      class B { function f($e) { return class_exists(Failure::class); } }
  verdict: held

- id: no-file-imports-it
  why: An optional class may be named.
  base: *id001
  head:
    src/B.php: |
      <?php
      namespace App;

      class B { function f($e) { return $e instanceof Plugin; } }
  verdict: held
