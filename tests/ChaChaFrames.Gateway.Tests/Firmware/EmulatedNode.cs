using System.Diagnostics;
using System.Globalization;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>Device 7 as the base station on QEMU, started with <c>make qemu</c> as a user starts it.</summary>
internal sealed class EmulatedNode : IDisposable
{
    private bool _killed;

    public EmulatedNode(Workbench bench, int port)
    {
        string[] arguments = bench.MakeArguments(
            "qemu", "DEVICES=devices.json", "NUMBER=7", $"PORT={port}", "FLASH=the node's flash", "INTERVAL_MS=200",
            $"CHACHA_FRAMES='{Dotnet.Host}' '{Workbench.ToolPath}'");

        // The shell prints the process ID that make then takes over.
        Console = bench.Program("sh", ["-c", "echo $$; exec make \"$@\"", "sh", .. arguments]);
    }

    public Child Console { get; }

    /// <summary>Kills QEMU with no warning, and make.</summary>
    public void Dispose()
    {
        if (_killed)
        {
            return;
        }

        _killed = true;
        SpinWait.SpinUntil(() => !Console.Output.IsEmpty, Wait.Patience);
        try
        {
            using var make = Process.GetProcessById(int.Parse(Console.Output.First(), CultureInfo.InvariantCulture));
            make.Kill(entireProcessTree: true);
        }
        catch (ArgumentException)
        {
            // It has ended by itself.
        }

        Console.Kill();
    }
}
