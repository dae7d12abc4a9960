using System.Diagnostics;
using System.Runtime.InteropServices;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Docs.Tests;

/// <summary>Treats code as the Program.cs of a new console project that references the libraries.</summary>
internal static class ExampleProgram
{
    private const string ImplicitUsings = """
        global using System;
        global using System.Collections.Generic;
        global using System.IO;
        global using System.Linq;
        global using System.Net.Http;
        global using System.Threading;
        global using System.Threading.Tasks;
        """;

    // Sodium.Core comes with the ChaCha20BLAKE2 package. The examples of columns add SQLite's provider and Identity.
    private static readonly string[] Libraries =
    [
        "ManagedChaCha", "ChaCha20BLAKE2", "FXChaCha20", "ChaChaFrames", "Sodium.Core",
        "ChaCha20BLAKE2.EntityFrameworkCore", "Microsoft.EntityFrameworkCore", "Microsoft.EntityFrameworkCore.Sqlite",
        "Microsoft.EntityFrameworkCore.Abstractions", "Microsoft.EntityFrameworkCore.Relational",
        "Microsoft.AspNetCore.Identity.EntityFrameworkCore", "Microsoft.Extensions.Identity.Core",
        "Microsoft.Extensions.Identity.Stores", "Microsoft.Extensions.DependencyInjection",
        "Microsoft.Extensions.DependencyInjection.Abstractions",
    ];

    private static readonly MetadataReference[] References =
    [
        .. ((string)AppContext.GetData("TRUSTED_PLATFORM_ASSEMBLIES")).Split(Path.PathSeparator)
            .Where(path => path.StartsWith(RuntimeEnvironment.GetRuntimeDirectory(), StringComparison.Ordinal)
                || Libraries.Contains(Path.GetFileNameWithoutExtension(path)))
            .Select(path => MetadataReference.CreateFromFile(path)),
    ];

    /// <summary>Compiles the code and runs it in an empty folder. Returns what went wrong, or null.</summary>
    public static async Task<string> FindFaultAsync(string code)
    {
        // The runtime looks for the libraries beside the program.
        string assembly = Path.Join(AppContext.BaseDirectory, $"example-{Guid.NewGuid():N}.dll");
        DirectoryInfo folder = Directory.CreateTempSubdirectory("example-");
        try
        {
            return Compile(code, assembly) ?? await RunAsync(assembly, folder.FullName);
        }
        finally
        {
            File.Delete(assembly);
            folder.Delete(recursive: true);
        }
    }

    private static string Compile(string code, string assembly)
    {
        var compilation = CSharpCompilation.Create(
            Path.GetFileNameWithoutExtension(assembly),
            [CSharpSyntaxTree.ParseText(ImplicitUsings), CSharpSyntaxTree.ParseText(code)],
            References,
            new CSharpCompilationOptions(
                OutputKind.ConsoleApplication, nullableContextOptions: NullableContextOptions.Enable));
        Diagnostic[] faults =
            [.. compilation.Emit(assembly).Diagnostics.Where(found => found.Severity >= DiagnosticSeverity.Warning)];
        return faults.Length == 0 ? null : string.Join<Diagnostic>('\n', faults);
    }

    private static async Task<string> RunAsync(string assembly, string folder)
    {
        string tests = Path.ChangeExtension(typeof(ExampleProgram).Assembly.Location, null);
        var start = new ProcessStartInfo(
            Dotnet.Host,
            ["exec", "--runtimeconfig", $"{tests}.runtimeconfig.json", "--depsfile", $"{tests}.deps.json", assembly])
        {
            WorkingDirectory = folder,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        using var process = Process.Start(start);
        process.StandardInput.Close();
        using var patience = new CancellationTokenSource(TimeSpan.FromMinutes(2));
        using CancellationTokenRegistration onTimeout = patience.Token.Register(() => process.Kill(true));
        string[] output = await Task.WhenAll(
            process.StandardOutput.ReadToEndAsync(), process.StandardError.ReadToEndAsync());
        await process.WaitForExitAsync();
        if (process.ExitCode == 0)
        {
            return null;
        }

        return patience.IsCancellationRequested
            ? "It did not end by itself."
            : $"Exit code {process.ExitCode}:\n{string.Concat(output)}";
    }
}
