namespace ChaCha20BLAKE2.Cli.Tests;

public sealed class UsageTests : IDisposable
{
    private readonly Sandbox _sandbox = new();

    public void Dispose() => _sandbox.Dispose();

    [Fact]
    public void NoArgumentsGiveTheHelp() => Assert.Contains("Usage:", _sandbox.Run().Succeeded().Text);

    [Fact]
    public void AnUnknownCommandIsNamed() => _sandbox.Run("frobnicate").Failed(2, "'frobnicate'");

    [Fact]
    public void AnArgumentCannotSendEscapeSequencesToTheTerminal() =>
        _sandbox.Run("\u001b[2Jx\ny").Failed(2, @"\x1b[2Jx\x0ay");
}
