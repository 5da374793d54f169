"""What gate knows of .NET and of common packages, without reading them."""

import re

from gate.languages.csharp import ENUM_BASE, RECORD_BASE
from gate.support.text import word_set

_HOSTING = [
    f"Microsoft.Extensions.{part}"
    for part in ("Configuration", "DependencyInjection", "Hosting", "Logging")
]
IMPLICIT_USINGS = {
    "": [
        "System",
        *(
            f"System.{part}"
            for part in word_set("Collections.Generic IO Linq Net.Http Threading Threading.Tasks")
        ),
    ],
    "Microsoft.NET.Sdk.Worker": _HOSTING,
    "Microsoft.NET.Sdk.Web": [
        *_HOSTING,
        *(f"Microsoft.AspNetCore.{part}" for part in ("Builder", "Hosting", "Http", "Routing")),
    ],
}

# They add no source, and declare nothing in a repository's own namespaces.
_KNOWN_PACKAGES = re.compile(
    r"(system|netstandard|mscorlib|xunit|nunit\w*|mstest|coverlet|fluentassertions|shouldly|moq"
    r"|nsubstitute|fakeiteasy|newtonsoft|benchmarkdotnet|polysharp|minver|stylecop|sonaranalyzer"
    r"|roslynator|jetbrains|publicapigenerator|microsoft\.(net|netcore|netframework|csharp|bcl"
    r"|extensions|sourcelink|codeanalysis|aspnetcore|entityframeworkcore|testing))(\..*)?"
)
# Namespaces whose extension methods are not for just any type.
_RESERVED = re.compile(r"(System|Microsoft|Windows|Xunit|NUnit|Newtonsoft|BenchmarkDotNet)(\..*)?")
# Symbols of `#if` that the SDK defines in some build.
BUILD_SYMBOLS = re.compile(r"DEBUG|RELEASE|TRACE|true|NET(\d\w*|(CORE|STANDARD|FRAMEWORK)\w*)?")

_EXCEPTION = word_set(
    """
    Data GetBaseException GetObjectData HResult HelpLink InnerException Message ParamName
    SerializeObjectState Source StackTrace TargetSite ThrowIfNullOrEmpty ThrowIfNullOrWhiteSpace
    """
)
KNOWN_BASES = {
    ENUM_BASE: word_set(
        """
        CompareTo Format GetName GetNames GetTypeCode GetUnderlyingType GetValues HasFlag IsDefined
        Parse ToObject TryFormat TryParse
        """
    ),
    RECORD_BASE: word_set("Deconstruct EqualityContract PrintMembers"),
    **dict.fromkeys(("object", "Object", "IEquatable"), frozenset[str]()),
    **dict.fromkeys(word_set("Exception ArgumentException InvalidOperationException"), _EXCEPTION),
    "Attribute": word_set(
        "GetCustomAttribute GetCustomAttributes IsDefaultAttribute IsDefined Match TypeId"
    ),
    "EventArgs": word_set("Empty"),
    "IDisposable": word_set("Dispose"),
    "IAsyncDisposable": word_set("DisposeAsync"),
    "IComparable": word_set("CompareTo"),
    "ICloneable": word_set("Clone"),
}

LISTS = word_set(
    """
    [] IEnumerable ICollection IList IReadOnlyCollection IReadOnlyList ISet List HashSet Queue Stack
    Collection ReadOnlyCollection ObservableCollection ImmutableArray ImmutableList ConcurrentQueue
    ConcurrentBag IQueryable DbSet IAsyncEnumerable Span ReadOnlySpan
    """
)
MAPS = word_set(
    """
    Dictionary IDictionary IReadOnlyDictionary ConcurrentDictionary ImmutableDictionary
    SortedDictionary
    """
)
TASKS = word_set("Task ValueTask")
KEYWORDS = {
    "String": "string", "Object": "object", "Int32": "int", "Int64": "long", "Boolean": "bool",
    "Double": "double", "Decimal": "decimal",
}  # fmt: skip
NOT_CALLABLE = LISTS | MAPS | {*KEYWORDS.values(), "byte", "char", "float", "tuple"}
RESULTS = {
    **{
        f"{kind}.{method}": shape
        for kind in LISTS
        for shape, methods in (
            ("0", "ElementAt First FirstOrDefault Last LastOrDefault Single SingleOrDefault"),
            ("0", "Dequeue Peek Pop"),
            ("IEnumerable 0", "Concat Distinct OrderBy OrderByDescending Skip Take ThenBy Where"),
            ("List 0", "ToList"),
            ("[] 0", "ToArray"),
        )
        for method in methods.split()
    },
    **{f"{kind}.Values": "IEnumerable 1" for kind in MAPS},
    **{f"{kind}.Keys": "IEnumerable 0" for kind in MAPS},
    **{f"{kind}.Result": "0" for kind in TASKS},
    **{f"{kind}.ConfigureAwait": "self" for kind in TASKS},
    **{f"{kind}.Value": "0" for kind in word_set("AsyncLocal IOptions Lazy Nullable ThreadLocal")},
    **{f"tuple.Item{index + 1}": str(index) for index in range(4)},
    "KeyValuePair.Key": "0",
    "KeyValuePair.Value": "1",
    "func.Invoke": "0",
}

# Types that projects write for themselves until .NET has them.
OFTEN_SUPPLIED = word_set(
    """
    ArrayPool AsyncLocal DateOnly HashCode Index Lazy Lock OrderedDictionary PeriodicTimer
    PriorityQueue Range ReadOnlyDictionary ReadOnlySet TimeOnly TimeProvider Tuple ValueTask Action
    Func HashSet IReadOnlyList IReadOnlySet ISet SortedSet Program
    """
)
# How the names of the methods of strings and collections begin, their extensions included.
LIBRARY_METHODS = re.compile(
    r"""(Add|Aggregate|All|Any|Append|As|Average|Binary|Cast|Chunk|Clear|Clone|Common|Compare|Concat
    |Contains|Convert|Copy|Count|Default|Distinct|Element|Ends|Ensure|Enumerate|Equals|Except|Exists
    |Fill|Find|First|For|Get|Group|Index|Infinite|Insert|Intersect|IsNormalized|Join|Last|Left|Long
    |Max|Min|Normalize|Of|Order|Overlaps|Pad|Prepend|Remove|Replace|Reverse|Right|Select|Sequence
    |Set|Shuffle|Single|Skip|Slice|Sort|Split|Starts|Substring|Sum|Take|Then|Trim|True|Try|Union
    |Where|With|Zip)([A-Z]\w*)?
    |To(Array|Async|Blocking|Char|Dictionary|Frozen|Hash|Immutable|List|Lookup|Lower|String|Upper)\w*
    """,
    re.X,
)


def is_known(package: str) -> bool:
    return _KNOWN_PACKAGES.fullmatch(package) is not None and "generat" not in package.removeprefix(
        "publicapigenerator"
    )


def is_reserved(namespace: str) -> bool:
    return _RESERVED.fullmatch(namespace) is not None


def is_interface(name: str) -> bool:
    """By the convention that all of .NET keeps. `IOException` and `IPAddress` are not."""
    return re.match("I[A-Z][a-z]", name) is not None
