using System.Diagnostics;
using System.Text;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>The standard streams on Windows, where the tests that need a Unix shell are skipped.</summary>
public sealed class WindowsTests : IDisposable
{
    private readonly Workbench _bench;

    public WindowsTests()
    {
        Assert.SkipUnless(OperatingSystem.IsWindows(), "This needs Windows.");
        _bench = new Workbench();
    }

    public void Dispose() => _bench.Dispose();

    [Fact]
    public async Task AMonitorWhoseReaderIsGoneEnds()
    {
        // A PUBLISH of MQTT 5, at QoS 0 and with no properties.
        ReadOnlySpan<byte> topic = "frames/7/up"u8;
        byte[] body = [0, (byte)topic.Length, .. topic, 0, .. _bench.Readings(1)[0].Bytes.Span];
        using var broker = new ScriptedBroker(_ => [0, 0, 0]) { Afterwards = [0x30, (byte)body.Length, .. body] };

        Assert.Contains("write standard output", await FailsWithoutReaderAsync($"monitor --broker {broker.Url}"));
    }

    [Fact]
    public async Task ARedirectedErrorIsUtf8() =>
        Assert.Contains("\u65E5\u672C\u00E9", await FailsWithoutReaderAsync("decode \u65E5\u672C\u00E9"));

    /// <summary>Asserts exit code 3, and returns standard error.</summary>
    private async Task<string> FailsWithoutReaderAsync(string line)
    {
        using Process tool = Process.Start(
            new ProcessStartInfo(Dotnet.Host, [Workbench.ToolPath, .. $"{line} {Workbench.Files}".Split(' ')])
            {
                WorkingDirectory = _bench.PathOf(""),
                RedirectStandardOutput = true,
                RedirectStandardError = true,
                StandardErrorEncoding = Encoding.UTF8,
            });
        try
        {
            tool.StandardOutput.Close();
            Task<string> error = tool.StandardError.ReadToEndAsync(Wait.Token);
            await Wait.UntilAsync(() => tool.HasExited);
            Assert.Equal(3, tool.ExitCode);
            return await error;
        }
        finally
        {
            tool.Kill();
        }
    }
}
