using System.CommandLine;
using System.Runtime.InteropServices;
using ManagedChaCha;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

internal static class InfoCommand
{
    public static Command Create()
    {
        var command = new Command("info", "Shows the kernel that each primitive uses on this machine.");
        command.SetAction(_ => Run());
        return command;
    }

    private static void Run()
    {
        Row("ChaCha20", Kernels.ChaCha20);
        Row("Poly1305", Kernels.Poly1305);
        Row("BLAKE2b, one message", Kernels.BLAKE2b);
        Row("BLAKE2b, many messages", Kernels.BLAKE2bBatch);
        Row("Runtime", $"{RuntimeInformation.FrameworkDescription}, {RuntimeInformation.RuntimeIdentifier}");
        Row("libsodium", LibsodiumStatus.Problem() is { } problem ? $"not available. {problem}" : "available");
    }

    private static void Row(string name, object value) => Console.WriteLine($"{name + ":",-25}{value}");
}
