using System.Diagnostics;

namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>An empty folder in which the real tool runs as a process of its own.</summary>
public sealed class Sandbox : IDisposable
{
    // CHACHA20_TOOL names another build to test, such as the native one or one for Windows.
    private static readonly string[] Tool = System.Environment.GetEnvironmentVariable("CHACHA20_TOOL") is { } other
        ? [other]
        : [Dotnet.Host, PathOfAssembly("ChaCha20BLAKE2.Cli")];

    /// <summary>Whether the tool may be the native one, which always has 128-bit vectors.</summary>
    public static bool HasOtherBuild => Tool.Length == 1;

    public string Folder { get; } = Directory.CreateTempSubdirectory("chacha20-").FullName;

    /// <summary>Variables to set for each process.</summary>
    public Dictionary<string, string> Environment { get; } = [];

    /// <summary>The names in the folder, in order, hidden ones included.</summary>
    public string[] Names =>
        [.. Directory.GetFileSystemEntries(Folder).Select(Path.GetFileName).Order(StringComparer.Ordinal)];

    public string PathOf(string name) => Path.Combine(Folder, name);

    public byte[] Read(string name) => File.ReadAllBytes(PathOf(name));

    public void Write(string name, byte[] bytes) => File.WriteAllBytes(PathOf(name), bytes);

    public void Write(string name, string text) => File.WriteAllText(PathOf(name), text);

    /// <summary>The files that a process is still writing here.</summary>
    public string[] OutputsOf(RunningProcess process) => Drafts.In(Folder, process.Id);

    public Outcome Run(params string[] arguments) => Run([], arguments);

    public Outcome Run(byte[] input, params string[] arguments)
    {
        using RunningProcess process = Start(arguments);
        return process.Finish(input);
    }

    public RunningProcess Start(params string[] arguments) => new(StartInfoOfTool(arguments));

    /// <summary>Starts a .NET program that the test project references.</summary>
    public RunningProcess StartProgram(string assembly, params string[] arguments) =>
        StartProcess(Dotnet.Host, [PathOfAssembly(assembly), .. arguments]);

    /// <summary>Runs <c>sh</c>, in which <c>chacha20</c> is the tool, started by any <c>$launcher</c>.</summary>
    public Outcome Shell(string script)
    {
        Assert.SkipWhen(OperatingSystem.IsWindows(), "This needs a Unix shell.");
        using RunningProcess process = StartProcess("sh", ["-c", WithTool(script)]);
        return process.Finish([]);
    }

    /// <summary>Runs a line in Windows' shell, in which <c>chacha20</c> is the tool.</summary>
    public Outcome Cmd(string line)
    {
        Write("run.cmd", "@" + line.Replace("chacha20", $"\"{string.Join("\" \"", Tool)}\""));
        using RunningProcess process = StartProcess("cmd", ["/c", @".\run.cmd"]);
        Outcome outcome = process.Finish([]);
        File.Delete(PathOf("run.cmd"));
        return outcome;
    }

    /// <summary>Puts the tool on the PATH, for shells other than <see cref="Shell"/>'s own.</summary>
    public void InstallTool()
    {
        Directory.CreateDirectory(PathOf("bin"));
        Write("bin/chacha20", $"#!/bin/sh\n{WithTool("chacha20 \"$@\"")}\n");
        Shell("chmod +x bin/chacha20").Succeeded();
        Environment["PATH"] = $"{PathOf("bin")}:{System.Environment.GetEnvironmentVariable("PATH")}";
    }

    public ProcessStartInfo StartInfoOfTool(params string[] arguments) =>
        StartInfo(Tool[0], [.. Tool[1..], .. arguments]);

    /// <summary>As <see cref="Shell"/>, on a pseudo-terminal whose keyboard and screen are the pipes.</summary>
    public RunningProcess StartOnTerminal(string script)
    {
        Assert.SkipUnless(OperatingSystem.IsLinux() && File.Exists("/usr/bin/script"), "This needs util-linux script.");
        Environment["SHELL"] = "/bin/sh";
        Environment["TERM"] = "xterm";
        string sized = "stty cols 100 rows 30; " + WithTool(script);

        // Tests that run as a background job would otherwise hand down their deafness to Ctrl-C.
        return StartProcess(
            "env", ["--default-signal=INT", "script", "-q", "-e", "--echo", "always", "-c", sized, "/dev/null"]);
    }

    public void Dispose() => Directory.Delete(Folder, recursive: true);

    private static string PathOfAssembly(string name) => Path.Combine(AppContext.BaseDirectory, name + ".dll");

    private static string WithTool(string script) =>
        $"chacha20() {{ $launcher '{string.Join("' '", Tool)}' \"$@\"; }}; {script}";

    private RunningProcess StartProcess(string program, string[] arguments) => new(StartInfo(program, arguments));

    private ProcessStartInfo StartInfo(string program, string[] arguments)
    {
        var start = new ProcessStartInfo(program, arguments) { WorkingDirectory = Folder };
        foreach ((string name, string value) in Environment)
        {
            start.Environment[name] = value;
        }

        return start;
    }
}
