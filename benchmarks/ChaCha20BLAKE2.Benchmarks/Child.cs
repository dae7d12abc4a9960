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
        if (process.ExitCode != 0)
        {
            throw new InvalidOperationException($"{program} ended with code {process.ExitCode}.\n{output}");
        }

        return output;
    }

    /// <summary>
    /// Runs one of this program's hidden commands, for a setting that a process reads only at its start.
    /// </summary>
    public static T RunSelf<T>(string command, object request, params (string Name, string Value)[] environment)
    {
        string[] arguments = [typeof(Child).Assembly.Location, command, JsonSerializer.Serialize(request)];
        return JsonSerializer.Deserialize<T>(Run("dotnet", arguments, environment))!;
    }
}
