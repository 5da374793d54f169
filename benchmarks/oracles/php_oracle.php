<?php
// Reads paths, and prints rows for php.py. A file that the parser rejects is left out.

use PhpParser\{Node, NodeTraverser, NodeVisitorAbstract, ParserFactory};
use PhpParser\Node\{Expr, Name, Scalar, Stmt};
use PhpParser\NodeVisitor\NameResolver;

require 'PhpParser/autoload.php';

/** What one file declares, names and includes. Types go by their names, functions by `name()`. */
final class Reading extends NodeVisitorAbstract
{
    public array $declared = [];
    public array $named = [];
    public array $included = [];

    public function __construct(private string $file) {}

    public function enterNode(Node $node)
    {
        if ($node instanceof Stmt\ClassLike && $node->name) {
            $this->declared[] = $node->namespacedName->toLowerString();
        } elseif ($node instanceof Stmt\Function_) {
            $this->declared[] = $node->namespacedName->toLowerString() . '()';
        } elseif ($node instanceof Stmt\Use_ || $node instanceof Stmt\GroupUse) {
            $prefix = $node instanceof Stmt\GroupUse ? "$node->prefix\\" : '';
            foreach ($node->uses as $use) {
                $marks = [Stmt\Use_::TYPE_FUNCTION => '()', Stmt\Use_::TYPE_CONSTANT => '='];
                $mark = $marks[$node->type | $use->type] ?? '';
                $this->named[strtolower($prefix . $use->name) . $mark] = true;
            }
        } elseif ($node instanceof Expr\FuncCall || $node instanceof Expr\ConstFetch) {
            $node->name->setAttribute('isValue', true);
        } elseif ($node instanceof Name\FullyQualified && !$node->getAttribute('isValue')) {
            $this->named[$node->toLowerString()] = true;
        } elseif ($node instanceof Expr\Include_ && ($path = $this->text($node->expr))) {
            $folders = $path[0] === '/' ? [''] : [dirname($this->file) . '/', getcwd() . '/'];
            $places = array_filter(array_map(fn ($folder) => realpath($folder . $path), $folders));
            array_push($this->included, ...array_slice($places, 0, 1));
        }
        return null;
    }

    /** The value of a path that is fixed in the source, or null. */
    private function text(Node $node): ?string
    {
        if ($node instanceof Expr\BinaryOp\Concat) {
            $parts = [$this->text($node->left), $this->text($node->right)];
            return in_array(null, $parts, true) ? null : implode($parts);
        }
        if ($node instanceof Expr\FuncCall && $node->name instanceof Name && $node->args) {
            $inner = "$node->name" === 'dirname' ? $this->text($node->args[0]->value) : null;
            return $inner === null ? null : dirname($inner, $node->args[1]->value->value ?? 1);
        }
        return match (true) {
            $node instanceof Scalar\String_ => $node->value,
            $node instanceof Scalar\MagicConst\Dir => dirname($this->file),
            $node instanceof Scalar\MagicConst\File => $this->file,
            $node instanceof Expr\ConstFetch && "$node->name" === 'DIRECTORY_SEPARATOR' => '/',
            default => null,
        };
    }
}

$factory = new ParserFactory();
$parser = method_exists($factory, 'createForHostVersion')
    ? $factory->createForNewestSupportedVersion()
    : $factory->create(ParserFactory::PREFER_PHP7);
$readings = $homes = [];
foreach (file('php://stdin', FILE_IGNORE_NEW_LINES) as $path) {
    $reading = new Reading(getcwd() . "/$path");
    try {
        $tree = $parser->parse(file_get_contents($path));
        foreach ([new NameResolver(), $reading] as $visitor) {
            $traverser = new NodeTraverser();
            $traverser->addVisitor($visitor);
            $tree = $traverser->traverse($tree);
        }
    } catch (PhpParser\Error $error) {
        fwrite(STDERR, "left out: $path: {$error->getMessage()}\n");
        continue;
    }
    $readings[$path] = $reading;
    foreach ($reading->declared as $name) {
        $homes[$name][$path] = true;
    }
}
foreach ($readings as $path => $reading) {
    echo "file\t$path\n";
    foreach (array_diff(array_keys($reading->named), $reading->declared) as $name) {
        $targets = array_keys($homes[$name] ?? []);
        $kind = count($targets) > 1 || str_ends_with($name, '()') ? 'unresolved-import' : 'import';
        foreach ($targets as $target) {
            echo "$kind\t$path\t$target\n";
        }
    }
    foreach ($reading->included as $target) {
        echo "import\t$path\t", substr($target, strlen(getcwd()) + 1), "\n";
    }
}
