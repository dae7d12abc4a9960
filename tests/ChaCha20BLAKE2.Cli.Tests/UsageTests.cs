namespace ChaCha20BLAKE2.Cli.Tests;

public sealed class UsageTests : IDisposable
{
    private readonly Sandbox sandbox = new();

    public void Dispose() => sandbox.Dispose();

    [Fact]
    public void NoArgumentsGiveTheHelp() => Assert.Contains("Usage:", sandbox.Run().Succeeded().Text);

    [Fact]
    public void AnUnknownCommandIsNamed() => sandbox.Run("frobnicate").Failed(2, "'frobnicate'");

    [Fact]
    public void AnArgumentCannotSendEscapeSequencesToTheTerminal() =>
        sandbox.Run("\u001b[2Jx\ny").Failed(2, @"\x1b[2Jx\x0ay");
}
