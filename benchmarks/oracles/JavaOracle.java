// Reads paths, each after "+" (report on it) or "-" (only compile it), and prints rows for java.py.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.tools.*;

public class JavaOracle extends TreePathScanner<Void, Void> {
  record Place(String path, long line) {}

  static final Path ROOT = Path.of("").toAbsolutePath();
  static final Map<Element, Place> declared = new HashMap<>();
  static final Set<String> rows = new LinkedHashSet<>();
  static Trees trees;

  final CompilationUnitTree unit;
  final String path;

  JavaOracle(CompilationUnitTree unit) {
    this.unit = unit;
    this.path = ROOT.relativize(Path.of(unit.getSourceFile().toUri())).toString();
  }

  public static void main(String[] arguments) throws IOException {
    List<String> given = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var sources =
        compiler
            .getStandardFileManager(null, null, StandardCharsets.UTF_8)
            .getJavaFileObjectsFromStrings(given.stream().map(s -> s.substring(1)).toList());
    // Absent libraries cause errors, which must not stop attribution.
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW");
    var task = (JavacTask) compiler.getTask(null, null, problem -> {}, options, null, sources);
    trees = Trees.instance(task);
    List<JavaOracle> readers = new ArrayList<>();
    task.parse().forEach(unit -> readers.add(new JavaOracle(unit)));
    task.analyze();
    readers.forEach(JavaOracle::noteDeclarations);
    Set<String> wanted = new HashSet<>(given);
    for (JavaOracle reader : readers) {
      if (wanted.contains("+" + reader.path)) {
        rows.add("file\t" + reader.path);
        reader.scan(reader.unit, null);
      }
    }
    System.out.println(String.join("\n", rows));
  }

  void noteDeclarations() {
    new TreePathScanner<Void, Void>() {
      @Override
      public Void visitClass(ClassTree tree, Void none) {
        note(tree, tree.getModifiers());
        return super.visitClass(tree, none);
      }

      @Override
      public Void visitMethod(MethodTree tree, Void none) {
        note(tree, tree.getModifiers());
        return super.visitMethod(tree, none);
      }

      void note(Tree tree, ModifiersTree modifiers) {
        if (end(tree) >= 0) {
          long start = Math.max(start(tree), end(modifiers));
          declared.put(trees.getElement(getCurrentPath()), new Place(path, line(start)));
        }
      }
    }.scan(unit, null);
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Void none) {
    noteType(tree);
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void none) {
    noteType(tree);
    return super.visitMemberSelect(tree, none);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree tree, Void none) {
    Tree callee = tree.getMethodSelect();
    if (end(tree) >= 0) {
      Element target = element(callee);
      boolean chains = target != null && target.getKind() == ElementKind.CONSTRUCTOR;
      noteCall(callee, chains ? target.getEnclosingElement() : target);
    }
    return super.visitMethodInvocation(tree, none);
  }

  @Override
  public Void visitNewClass(NewClassTree tree, Void none) {
    Tree type = tree.getIdentifier();
    type = type instanceof ParameterizedTypeTree generic ? generic.getType() : type;
    if (end(type) >= 0) {
      noteCall(type, element(type));
    } else { // an enum constant
      unresolved(line(start(getCurrentPath().getParentPath().getLeaf())), name(type));
    }
    return super.visitNewClass(tree, none);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Void none) {
    unresolved(line(end(tree)), tree.getName().toString().replace("<init>", ""));
    return super.visitMemberReference(tree, none);
  }

  void noteType(Tree name) {
    // What javac fills in, such as the type behind `var`, has no end.
    if (end(name) >= 0
        && trees.getElement(getCurrentPath()) instanceof TypeElement type
        && declared.containsKey(type)) {
      rows.add("import\t" + path + "\t" + declared.get(type).path());
    }
  }

  void noteCall(Tree callee, Element target) {
    long line = line(end(callee));
    Place place = target == null ? null : declared.get(target);
    if (place != null) {
      String at = place.path() + "\t" + place.line() + "\t" + target.getSimpleName();
      rows.add("call\t" + path + "\t" + line + "\t" + at);
    } else if (target == null
        || target.asType().getKind() == TypeKind.ERROR
        || declared.containsKey(target.getEnclosingElement())) { // implicit, as `values()` is
      unresolved(line, name(callee));
    }
  }

  void unresolved(long line, String name) {
    rows.add("unresolved\t" + path + "\t" + line + "\t" + name);
  }

  Element element(Tree child) {
    return trees.getElement(new TreePath(getCurrentPath(), child));
  }

  static String name(Tree tree) {
    return (tree instanceof MemberSelectTree select ? select.getIdentifier() : tree).toString();
  }

  long start(Tree tree) {
    return trees.getSourcePositions().getStartPosition(unit, tree);
  }

  long end(Tree tree) {
    return trees.getSourcePositions().getEndPosition(unit, tree);
  }

  long line(long position) {
    return unit.getLineMap().getLineNumber(position);
  }
}
