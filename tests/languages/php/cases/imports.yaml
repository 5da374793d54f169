# Import resolution in PHP.
# `imports` is the complete edge set, confirmed with the toolchain named in `checked`.

- id: php-psr4-roots
  why: Composer maps several prefixes to folders; each use goes to its own class, and a same-namespace class needs no use.
  checked: php + PHP-Parser
  files:
    composer.json: |
      {
        "autoload": { "psr-4": { "App\\": "app/", "Billing\\": "modules/billing/src/" } },
        "autoload-dev": { "psr-4": { "Tests\\": "tests/" } }
      }
    app/Models/Author.php: |
      <?php
      namespace App\Models;

      class Author {}
    app/Models/Member.php: |
      <?php
      namespace App\Models;

      use Billing\Plan;

      class Member extends Author
      {
          public ?Plan $plan = null;
      }
    modules/billing/src/Plan.php: |
      <?php
      namespace Billing;

      class Plan {}
    tests/MemberTest.php: |
      <?php
      namespace Tests;

      use App\Models\Member;

      class MemberTest
      {
          public function make() { return new Member(); }
      }
  imports:
    - [app/Models/Member.php, modules/billing/src/Plan.php, runtime]
    - [app/Models/Member.php, app/Models/Author.php, runtime]
    - [tests/MemberTest.php, app/Models/Member.php, runtime]

- id: php-group-use-and-namespace-alias
  why: One use lists several classes with an alias, and another imports a namespace to qualify names with.
  checked: php + PHP-Parser
  files:
    composer.json: |
      { "autoload": { "psr-4": { "Post\\": "src/" } } }
    src/Sender.php: |
      <?php
      namespace Post;

      use Post\Mail\{Letter, Parcel as Box};
      use Post\Events;

      class Sender
      {
          public function send(Letter|Box $item) { return new Events\Sent(); }
      }
    src/Box.php: |
      <?php
      namespace Post;

      class Box {}
    src/Mail/Letter.php: |
      <?php
      namespace Post\Mail;

      class Letter {}
    src/Mail/Parcel.php: |
      <?php
      namespace Post\Mail;

      class Parcel {}
    src/Events/Sent.php: |
      <?php
      namespace Post\Events;

      class Sent {}
    src/Events/Lost.php: |
      <?php
      namespace Post\Events;

      class Lost {}
  imports:
    - [src/Sender.php, src/Mail/Letter.php, runtime]
    - [src/Sender.php, src/Mail/Parcel.php, runtime]
    - [src/Sender.php, src/Events/Sent.php, runtime]

- id: php-trait-attribute-catch
  why: Types are used as a trait, an interface, an attribute, an enum case and a caught exception, with no import.
  checked: php + PHP-Parser
  files:
    composer.json: |
      { "autoload": { "psr-4": { "Cron\\": "src/" } } }
    src/Job.php: |
      <?php
      namespace Cron;

      #[Hourly]
      class Job implements Runnable
      {
          use Support\Logs;

          public function run()
          {
              try {
                  return State::Done;
              } catch (\Cron\Support\Timeout $e) {
                  return null;
              }
          }
      }
    src/Hourly.php: |
      <?php
      namespace Cron;

      #[\Attribute]
      class Hourly {}
    src/Runnable.php: |
      <?php
      namespace Cron;

      interface Runnable {}
    src/State.php: |
      <?php
      namespace Cron;

      enum State { case Done; }
    src/Support/Logs.php: |
      <?php
      namespace Cron\Support;

      trait Logs {}
    src/Support/Timeout.php: |
      <?php
      namespace Cron\Support;

      class Timeout extends \RuntimeException {}
  imports:
    - [src/Job.php, src/Hourly.php, runtime]
    - [src/Job.php, src/Runnable.php, runtime]
    - [src/Job.php, src/Support/Logs.php, runtime]
    - [src/Job.php, src/State.php, runtime]
    - [src/Job.php, src/Support/Timeout.php, runtime]

- id: php-require-dir
  why: A site without Composer includes files relative to __DIR__, and two folders have a config.php.
  checked: php + PHP-Parser
  files:
    public/index.php: |
      <?php
      require_once __DIR__ . '/../includes/boot.php';
      // require __DIR__ . '/config.php';
      ?>
      <p>require 'config.php';</p>
      <?php include(dirname(__DIR__) . "/views/footer.php"); ?>
    public/config.php: |
      <?php
      return ['theme' => 'light'];
    includes/boot.php: |
      <?php
      $config = require __DIR__ . '/config.php';
      require_once dirname(__FILE__) . '/helpers.php';
    includes/config.php: |
      <?php
      return ['debug' => false];
    includes/helpers.php: |
      <?php
      function shout($text) { return strtoupper($text); }
    views/footer.php: |
      <footer>Bye</footer>
  imports:
    - [public/index.php, includes/boot.php, runtime]
    - [public/index.php, views/footer.php, runtime]
    - [includes/boot.php, includes/config.php, runtime]
    - [includes/boot.php, includes/helpers.php, runtime]
