"""C#, as Roslyn binds it. MSBuild evaluates each project; nothing is restored or built."""

import json
import os
import shutil
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.oracles import Truth, copied, output, tracked

_DOTNET = ("env", "DOTNET_NOLOGO=1", "DOTNET_CLI_TELEMETRY_OPTOUT=1", "dotnet")


def truth(checkout: Path) -> Truth:
    with copied(checkout) as copy, tempfile.TemporaryDirectory() as scratch:
        for pin in tracked(checkout, "global.json"):
            (copy / pin).unlink()  # it may ask for another SDK
        version = output(*_DOTNET, "--version", cwd=copy).strip()
        home = Path(os.path.realpath(shutil.which("dotnet") or "dotnet")).parent
        libraries = max(home.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*"))
        program = _compile_helper(home / "sdk" / version, libraries, Path(scratch))
        projects = {str(copy / p): _evaluate(copy / p) for p in tracked(checkout, ".csproj")}
        rows = output(*_DOTNET, program, libraries, cwd=copy, given=json.dumps(projects))
    found = Truth(f"Roslyn, .NET SDK {version}", set(), set(), set())
    found.read_rows(rows.splitlines())
    return found


def _compile_helper(sdk: Path, libraries: Path, folder: Path) -> Path:
    roslyn, program = sdk / "Roslyn" / "bincore", folder / "oracle.dll"
    own = [shutil.copy(dll, folder) for dll in roslyn.glob("Microsoft.CodeAnalysis*.dll")]
    references = [f"-r:{dll}" for dll in (*own, *libraries.glob("*.dll"))]
    source = Path(__file__).with_name("CSharpOracle.cs")
    compiler = (*_DOTNET, roslyn / "csc.dll", "-nologo", "-nullable:enable")
    output(*compiler, f"-out:{program}", *references, source, cwd=folder)
    shutil.copy(roslyn / "csc.runtimeconfig.json", folder / "oracle.runtimeconfig.json")
    return program


def _evaluate(project: Path) -> dict[str, list[str]]:
    """A project's inputs, for the newest .NET among its targets."""

    def ask(*options: str) -> Any:
        command = (*_DOTNET, "msbuild", str(project), "-nodeReuse:false", *options)
        return json.loads(output(*command, cwd=project.parent))

    targets = ask("-getProperty:TargetFramework,TargetFrameworks")["Properties"].values()
    newest = max(";".join(targets).split(";"), key=_age)
    answer = ask(
        f"-p:TargetFramework={newest}",
        "-t:AddImplicitDefineConstants",
        "-getProperty:DefineConstants",
        "-getItem:Compile,ProjectReference,Using",
    )
    items = answer["Items"]
    return {
        "defines": answer["Properties"]["DefineConstants"].split(";"),
        "sources": [item["FullPath"] for item in items["Compile"]],
        "references": [item["FullPath"] for item in items["ProjectReference"]],
        "usings": [_directive(item) for item in items["Using"]],
    }


def _age(target: str) -> float:
    number = target.removeprefix("net").partition("-")[0]
    return float(number) if "." in number and number[0].isdigit() else bool(target)


def _directive(using: dict[str, str]) -> str:
    static = "static " if using.get("Static", "").lower() == "true" else ""
    alias = f"{using['Alias']} = " if using.get("Alias") else ""
    return f"global using {static}{alias}{using['Identity']};"
