using System.Text;

namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>A copy of the tool without the native libraries, as on a platform for which there are none.</summary>
internal sealed class ToolCopy : IDisposable
{
    private const string Tool = "ChaCha20BLAKE2.Cli";

    private static readonly string[] Files =
    [
        $"{Tool}.dll", $"{Tool}.runtimeconfig.json", "ChaCha20BLAKE2.dll", "FXChaCha20.dll", "ManagedChaCha.dll",
        "Sodium.Core.dll", "System.CommandLine.dll",
    ];

    private readonly Sandbox _box = new();

    public ToolCopy() =>
        Array.ForEach(Files, file => File.Copy(Path.Join(AppContext.BaseDirectory, file), _box.PathOf(file)));

    /// <summary>Changes a hex digit of a string in the copy, to make it expect a wrong answer.</summary>
    public void Spoil(string hex)
    {
        byte[] assembly = _box.Read($"{Tool}.dll");
        int offset = assembly.AsSpan().IndexOf(Encoding.Unicode.GetBytes(hex));
        assembly[offset] = (byte)(hex[0] == '0' ? '1' : '0');
        _box.Write($"{Tool}.dll", assembly);
    }

    public Outcome Run(params string[] arguments)
    {
        using RunningProcess process = _box.StartProgram(_box.PathOf(Tool), arguments);
        return process.Finish([]);
    }

    public void Dispose() => _box.Dispose();
}
