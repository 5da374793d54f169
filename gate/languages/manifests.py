"""The files that declare each family's dependencies, known without loading any language."""

MANIFESTS = {
    "python": r"pyproject\.toml|setup\.(py|cfg)|Pipfile|environment[\w.-]*\.ya?ml"
    r"|([\w.-]*requirements[\w.-]*|requirements/[\w.-]+)\.(txt|in|pip)",
    "typescript": r"package\.json",
    "go": r"go\.(mod|work)",
    "rust": r"Cargo\.toml",
    "java": r"pom\.xml|build\.gradle(\.kts)?",
    "csharp": r"[^/]+\.(csproj|props|targets)",
    "php": r"composer\.json",
    "c": r"vcpkg\.json|conanfile\.(txt|py)",
}
