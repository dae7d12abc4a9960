using System.Diagnostics;
using System.Text.Json;

namespace Benchmarks;

/// <summary>Runs other processes.</summary>
internal static class Child
{
    /// <summary>Runs a program to its end, and returns its standard output.</summary>
    public static string Run(string program, string[] arguments, params (string Name, string Value)[] environment)
    {
        ProcessStartInfo start = new(program, arguments) { RedirectStandardOutput = true };
        foreach ((string name, string value) in environment)
        {
            start.Environment[name] = value;
        }

        using Process process = Process.Start(start)!;
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        return process.ExitCode == 0
            ? output
            : throw new InvalidOperationException($"{program} ended with code {process.ExitCode}.\n{output}");
    }

    /// <summary>
    /// Runs one of this program's hidden commands, for a setting that a process reads only at its start.
    /// </summary>
    public static T RunSelf<T>(string[] arguments, params (string Name, string Value)[] environment) =>
        JsonSerializer.Deserialize<T>(Run("dotnet", [typeof(Child).Assembly.Location, .. arguments], environment))!;
}
