// Reads paths from stdin. Prints the compiler's version, then the rows of `Truth.read_rows`.
const fs = require("node:fs");
const path = require("node:path");
const ts = require("typescript");

const root = process.cwd();
const listed = fs.readFileSync(0, "utf8").split("\n").map((name) => path.join(root, name));
const sources = new Set(listed.filter((name) => !name.endsWith("package.json")));
const rows = [ts.version];
const print = (...fields) => rows.push(fields.join("\t"));
const relative = (name) => path.relative(root, name);

// The links that installing a workspace would make.
const links = new Map();
const manifests = listed
  .filter((name) => path.basename(name) === "package.json")
  .map((name) => [path.dirname(name), ts.readConfigFile(name, ts.sys.readFile).config ?? {}]);
const homes = new Map(manifests.map(([folder, manifest]) => [manifest.name, folder]));
for (const [folder, manifest] of manifests) {
  const wanted = { ...manifest.dependencies, ...manifest.devDependencies };
  for (const [name, range] of Object.entries(wanted)) {
    const local = /^(?:file|link):(.*)/.exec(range);
    const home = local ? path.resolve(folder, local[1]) : homes.get(name);
    if (home) links.set(path.join(folder, "node_modules", name), home);
  }
}

// Follows those links. An entry point in a `dist/` that was never built stands for its source.
function real(name) {
  for (let link = name; link.includes("node_modules"); link = path.dirname(link)) {
    if (!links.has(link)) continue;
    const inside = links.get(link) + name.slice(link.length);
    return fs.existsSync(inside) ? inside : inside.replace("/dist/", "/src/");
  }
  return name;
}

const files = {
  fileExists: (name) => ts.sys.fileExists(real(name)),
  readFile: (name) => ts.sys.readFile(real(name)),
  realpath: real,
};
const usual = {
  allowJs: true,
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
};
const projects = new Map();

function project(name) {
  if (!projects.has(name)) {
    const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} };
    projects.set(name, ts.getParsedCommandLineOfConfigFile(name, {}, host));
  }
  return projects.get(name);
}

function optionsFor(file) {
  const name = ts.findConfigFile(path.dirname(file), ts.sys.fileExists);
  const nearest = name?.startsWith(root) ? project(name) : undefined;
  const parts = (nearest?.projectReferences ?? []).map(ts.resolveProjectReferencePath).map(project);
  const own = parts.find((part) => part?.fileNames.includes(file)) ?? nearest;
  return { ...own?.options, ...usual };
}

function resolve(specifier, file, mode, more = {}) {
  const options = { ...optionsFor(file), ...more };
  return ts.resolveModuleName(specifier, file, options, files, undefined, undefined, mode);
}

// One program holds every file, and each file's imports follow its own tsconfig.
const options = {
  ...usual,
  target: ts.ScriptTarget.ESNext,
  moduleDetection: ts.ModuleDetectionKind.Force,
  strict: true,
  types: [],
};
const host = ts.createCompilerHost(options, true);
host.resolveModuleNameLiterals = (literals, file, _, __, source) =>
  literals.map((literal) =>
    resolve(literal.text, file, ts.getModeForUsageLocation(source, literal, options)),
  );
const program = ts.createProgram([...sources], options, host);
const checker = program.getTypeChecker();

function printImports(source) {
  const file = source.fileName;
  const required = [];
  walk(source, (node) => {
    const isRequire = ts.isCallExpression(node) && node.expression.getText() === "require";
    if (isRequire && node.arguments[0] && ts.isStringLiteralLike(node.arguments[0])) {
      required.push(node.arguments[0]);
    }
  });
  for (const literal of new Set([...source.imports, ...required])) {
    if (literal.pos < 0) continue; // the compiler's own, for JSX
    const mode = ts.getModeForUsageLocation(source, literal, options);
    // A query, such as `?raw`, is for a bundler, and the compiler has no answer.
    const specifier = literal.text.replace(/(?<=.)[?#].*/, "");
    // Where a script has declarations beside it, the script is what loads.
    const found =
      resolve(specifier, file, mode, { noDtsResolution: true }).resolvedModule ??
      resolve(specifier, file, mode).resolvedModule;
    const kind = specifier === literal.text ? "import" : "unresolved-import";
    if (found) print(kind, relative(file), relative(found.resolvedFileName));
  }
}

function bare(node) {
  while (node && (ts.isParenthesizedExpression(node) || ts.isAssertionExpression(node) ||
    ts.isSatisfiesExpression(node) || ts.isNonNullExpression(node))) node = node.expression;
  return node;
}

// Whether a declaration is of a function or a class, and not of a variable that holds one.
function isCode(node) {
  if (ts.isFunctionLike(node) || ts.isClassLike(node)) return !ts.isAccessor(node);
  const value = ts.isParameter(node) || ts.isBindingElement(node) ? null : bare(node.initializer);
  if (value && (ts.isFunctionLike(value) || ts.isClassLike(value))) return true;
  const isMember = ts.isPropertySignature(node) || ts.isPropertyDeclaration(node);
  return isMember && node.type !== undefined && ts.isFunctionTypeNode(node.type);
}

function targetsOf(call, name) {
  let symbol = name && checker.getSymbolAtLocation(name);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const named = (symbol?.declarations ?? []).filter(isCode);
  if (named.length) return named;
  // A variable's type may still be that of one function.
  const code = checker.getResolvedSignature(call)?.declaration;
  if (!code) return symbol ? null : [];
  if (ts.getNameOfDeclaration(code)) return [code];
  const holder = code.parent;
  const isItsName = ts.isExportAssignment(holder) || (isCode(holder) && !ts.isFunctionLike(holder));
  return isItsName ? [holder] : null;
}

function lineOf(node) {
  return node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
}

function nameOf(declaration) {
  const { name, parent } = declaration;
  const isAssigned = parent && ts.isBinaryExpression(parent) && parent.left.name;
  const own = isAssigned ? parent.left.name : (name ?? ts.getNameOfDeclaration(declaration));
  const text = own && (ts.isStringLiteral(own) ? own.text : own.getText());
  return !text || text === "exports" ? (name?.getText() ?? "default") : text;
}

function printCall(call, file) {
  const callee = bare(call.tag ?? call.expression);
  const name = ts.isPropertyAccessExpression(callee) ? callee.name : callee;
  const isNamed = ts.isMemberName(name);
  const hasSymbol = isNamed || name.kind === ts.SyntaxKind.SuperKeyword;
  const targets = targetsOf(call, hasSymbol ? name : null);
  // Null is a value of which only the type is known: what it holds may have any name.
  const called = targets && isNamed ? name.text : "";
  if (!targets?.length) print("unresolved", file, lineOf(name), called);
  for (const target of targets ?? []) {
    const home = relative(target.getSourceFile().fileName);
    print("call", file, lineOf(name), home, lineOf(target.name ?? target), nameOf(target));
  }
}

function walk(source, visit) {
  const pending = [source];
  while (pending.length) {
    const node = pending.pop();
    visit(node);
    ts.forEachChild(node, (child) => void pending.push(child));
  }
}

for (const source of program.getSourceFiles().filter(({ fileName }) => sources.has(fileName))) {
  const file = relative(source.fileName);
  print("file", file);
  printImports(source);
  walk(source, (node) => {
    const isCall = ts.isCallOrNewExpression(node) || ts.isTaggedTemplateExpression(node);
    if (isCall && node.expression?.kind !== ts.SyntaxKind.ImportKeyword) printCall(node, file);
  });
}
process.stdout.write(rows.join("\n") + "\n");
