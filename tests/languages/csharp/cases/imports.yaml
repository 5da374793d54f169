# Import resolution in C#.
# `imports` is the complete edge set, confirmed with the toolchain named in `checked`.

- id: cs-file-scoped-namespaces
  why: File-scoped and block namespaces mix; types come from a using, the same namespace and the parent namespace.
  checked: dotnet build + Roslyn
  files:
    Clinic.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
      </Project>
    Services/Booking.cs: |
      namespace Clinic.Services;

      using Clinic.Models;

      public class Booking
      {
          // Doctor is assigned later.
          public string Note = "new Doctor()";
          public Result Book(Patient who, Slot when) => new Result();
      }
    Services/Scheduling.cs: |
      namespace Clinic.Services;

      public record Slot(int Hour);
    Result.cs: |
      namespace Clinic;

      public class Result { }
    Models/Patient.cs: |
      namespace Clinic
      {
          namespace Models
          {
              public class Patient { }
          }
      }
    Models/Doctor.cs: |
      namespace Clinic.Models
      {
          public class Doctor { }
      }
  imports:
    - [Services/Booking.cs, Result.cs, runtime]
    - [Services/Booking.cs, Models/Patient.cs, runtime]
    - [Services/Booking.cs, Services/Scheduling.cs, runtime]

- id: cs-global-using
  why: Namespaces are brought in by a global using file and by a Using item in the project file.
  checked: dotnet build + Roslyn
  files:
    Library.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <PropertyGroup><TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
        <ItemGroup><Using Include="Library.Time" /></ItemGroup>
      </Project>
    GlobalUsings.cs: |
      global using Library.Catalog;
    Catalog/Book.cs: |
      namespace Library.Catalog;

      public class Book { }
    Legacy/Book.cs: |
      namespace Library.Legacy;

      public class Book { }
    Legacy/Task.cs: |
      namespace Library.Legacy;

      public class Task { }
    Time/IClock.cs: |
      namespace Library.Time;

      public interface IClock { }
    Loans/Desk.cs: |
      namespace Library.Loans;

      public class Desk
      {
          public Task Lend(List<Book> books, IClock clock) => Task.CompletedTask;
      }
  imports:
    - [Loans/Desk.cs, Catalog/Book.cs, runtime]
    - [Loans/Desk.cs, Time/IClock.cs, runtime]

- id: cs-partial-class
  why: A class is split over two files, and its user calls a member from each part.
  checked: dotnet build + Roslyn
  files:
    Editor.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
      </Project>
    Document.cs: |
      namespace Editor;

      public partial class Document
      {
          public void Open() { }
      }
    Document.Printing.cs: |
      namespace Editor;

      public partial class Document
      {
          public void Print() => new Printer().Start();
      }
    Printer.cs: |
      namespace Editor;

      public class Printer
      {
          public void Start() { }
      }
    Menu.cs: |
      namespace Editor;

      public class Menu
      {
          public void Run(Document document) { document.Open(); document.Print(); }
      }
  imports:
    - [Document.Printing.cs, Printer.cs, runtime]
    - [Menu.cs, Document.cs, runtime]
    - [Menu.cs, Document.Printing.cs, runtime]

- id: cs-project-references
  why: Two programs reference one library, and each has its own Settings class in the global namespace.
  checked: dotnet build + Roslyn
  files:
    Directory.Build.props: |
      <Project>
        <PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup>
      </Project>
    src/Core/Core.csproj: |
      <Project Sdk="Microsoft.NET.Sdk" />
    src/Core/Ticket.cs: |
      namespace Desk.Core;

      public class Ticket { }
    src/Api/Api.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <PropertyGroup><OutputType>Exe</OutputType></PropertyGroup>
        <ItemGroup><ProjectReference Include="..\Core\Core.csproj" /></ItemGroup>
      </Project>
    src/Api/Program.cs: |
      using Desk.Core;

      System.Console.WriteLine($"{new Ticket()} {Settings.Name}");
    src/Api/Settings.cs: |
      static class Settings { public const string Name = "api"; }
    src/Worker/Worker.csproj: |
      <Project Sdk="Microsoft.NET.Sdk">
        <PropertyGroup><OutputType>Exe</OutputType></PropertyGroup>
        <ItemGroup><ProjectReference Include="..\Core\Core.csproj" /></ItemGroup>
      </Project>
    src/Worker/Program.cs: |
      var ticket = new Desk.Core.Ticket();
      System.Console.WriteLine(Settings.Name + ticket);
    src/Worker/Settings.cs: |
      static class Settings { public const string Name = "worker"; }
  imports:
    - [src/Api/Program.cs, src/Core/Ticket.cs, runtime]
    - [src/Api/Program.cs, src/Api/Settings.cs, runtime]
    - [src/Worker/Program.cs, src/Core/Ticket.cs, runtime]
    - [src/Worker/Program.cs, src/Worker/Settings.cs, runtime]
