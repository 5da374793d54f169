// Reads the projects that csharp.py evaluated, and prints rows for it.
// The argument is the folder of the framework's reference assemblies.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

var projects = JsonSerializer.Deserialize<Dictionary<string, Dictionary<string, string[]>>>(
    Console.In.ReadToEnd())!;
var framework = Directory.GetFiles(args[0], "*.dll")
    .Select(dll => (MetadataReference)MetadataReference.CreateFromFile(dll)).ToList();
var compiled = new Dictionary<string, CSharpCompilation>();
var rows = new HashSet<string>();

foreach (var compilation in projects.Keys.Select(Compile))
{
    foreach (var tree in compilation.SyntaxTrees.Where(tree => tree.FilePath != ""))
    {
        Row("file", tree.FilePath);
        var model = compilation.GetSemanticModel(tree);
        foreach (var node in tree.GetRoot().DescendantNodes())
        {
            if (node is SimpleNameSyntax name) NoteName(model, name);
            if (Callee(node) is { } callee) NoteCall(model, node, callee);
        }
        foreach (var trivia in tree.GetRoot().DescendantTrivia())
        {
            if (trivia.IsKind(SyntaxKind.DisabledTextTrivia)) NoteDisabled(model, trivia);
        }
    }
}
Console.WriteLine(string.Join("\n", rows));

IEnumerable<string> Referenced(string project) => projects[project]["references"]
    .Where(projects.ContainsKey).SelectMany(other => Referenced(other).Append(other)).Distinct();

CSharpCompilation Compile(string project)
{
    if (compiled.TryGetValue(project, out var done)) return done;
    var inputs = projects[project];
    var options = new CSharpParseOptions(LanguageVersion.Preview)
        .WithPreprocessorSymbols(inputs["defines"].Where(SyntaxFacts.IsValidIdentifier));
    // Friends are often named with a signing key, or in a file that the build generates.
    var friends = projects.Keys.Select(other => "[assembly: System.Runtime.CompilerServices."
        + $"InternalsVisibleTo(\"{Path.GetFileNameWithoutExtension(other)}\")]");
    var generated = string.Join("\n", inputs["usings"].Concat(friends));
    var trees = inputs["sources"].Where(File.Exists)
        .Select(path => CSharpSyntaxTree.ParseText(
            File.ReadAllText(path), options, Path.GetRelativePath(".", path)))
        .Append(CSharpSyntaxTree.ParseText(generated, options));
    return compiled[project] = CSharpCompilation.Create(
        Path.GetFileNameWithoutExtension(project),
        trees,
        framework.Concat(Referenced(project).Select(other => Compile(other).ToMetadataReference())),
        new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true));
}

// Overloads share a symbol, so it is enough that the candidates agree on their owner.
static ISymbol? Bound(SemanticModel model, SyntaxNode node)
{
    var info = model.GetSymbolInfo(node);
    var owners = info.CandidateSymbols.Select(one => one.ContainingSymbol.ToDisplayString());
    return info.Symbol ?? (owners.Distinct().Count() == 1 ? info.CandidateSymbols[0] : null);
}

void NoteName(SemanticModel model, SimpleNameSyntax name)
{
    var symbol = Bound(model, name);
    if (symbol is IMethodSymbol { MethodKind: MethodKind.Constructor })
        symbol = symbol.ContainingType; // an attribute
    if (symbol is INamedTypeSymbol && name is not IdentifierNameSyntax { IsVar: true })
        NoteImport("import", model, symbol);
    // A static member reached without its type's name: an extension method, or `using static`.
    else if (symbol is IMethodSymbol { IsExtensionMethod: true }
        || (symbol is { IsStatic: true, ContainingType: not null }
            && (name.Parent as MemberAccessExpressionSyntax)?.Name != name))
        NoteImport("unresolved-import", model, symbol.ContainingType);
}

void NoteImport(string kind, SemanticModel model, ISymbol type)
{
    foreach (var place in type.Locations.Where(place => place.IsInSource))
        Row(kind, model.SyntaxTree.FilePath, place.SourceTree!.FilePath);
}

static SyntaxToken? Callee(SyntaxNode node) => node switch
{
    InvocationExpressionSyntax call => LastName(call.Expression),
    ObjectCreationExpressionSyntax creation => LastName(creation.Type),
    PrimaryConstructorBaseTypeSyntax baseType => LastName(baseType.Type),
    ImplicitObjectCreationExpressionSyntax creation => creation.NewKeyword,
    ConstructorInitializerSyntax initializer => initializer.ThisOrBaseKeyword,
    AttributeSyntax attribute => LastName(attribute.Name),
    _ => null,
};

static SyntaxToken LastName(SyntaxNode node) => node switch
{
    MemberAccessExpressionSyntax access => access.Name.Identifier,
    MemberBindingExpressionSyntax binding => binding.Name.Identifier,
    QualifiedNameSyntax qualified => qualified.Right.Identifier,
    SimpleNameSyntax simple => simple.Identifier,
    _ => node.GetLastToken(),
};

void NoteCall(SemanticModel model, SyntaxNode call, SyntaxToken callee)
{
    var (path, line) = (model.SyntaxTree.FilePath, Line(callee.GetLocation()));
    var method = Bound(model, call) as IMethodSymbol;
    var target = method?.MethodKind == MethodKind.Constructor
        ? method.ContainingType : (ISymbol?)(method?.ReducedFrom ?? method);
    if (call is AttributeSyntax)
        Row("unresolved", path, line, target?.Name ?? callee.ValueText);
    else if (method?.MethodKind == MethodKind.DelegateInvoke)
        Row("unresolved", path, line, "");
    else if (target is null)
        Row("unresolved", path, line, callee.IsKeyword() ? "" : callee.ValueText);
    else if (target.Locations.FirstOrDefault(place => place.IsInSource) is { } home)
    {
        if (target.IsImplicitlyDeclared) Row("unresolved", path, line, target.Name);
        else Row("call", path, line, home.SourceTree!.FilePath, Line(home), target.Name);
    }
}

void NoteDisabled(SemanticModel model, SyntaxTrivia text)
{
    var lines = text.GetLocation().GetLineSpan();
    for (var line = lines.StartLinePosition.Line; line < lines.EndLinePosition.Line; line++)
        Row("unresolved", model.SyntaxTree.FilePath, line + 1, "");
    var words = Regex.Matches(text.ToString(), @"\w+").Select(word => word.Value).ToHashSet();
    foreach (var compilation in compiled.Values)
    {
        foreach (var type in compilation.GetSymbolsWithName(words.Contains, SymbolFilter.Type))
            NoteImport("unresolved-import", model, type);
    }
}

static int Line(Location place) => place.GetLineSpan().StartLinePosition.Line + 1;

void Row(params object[] fields) => rows.Add(string.Join("\t", fields));
