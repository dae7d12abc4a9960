namespace ChaCha20BLAKE2.Cli.Tests;

public sealed class UsageTests : IDisposable
{
    private readonly Sandbox _sandbox = new();

    public void Dispose() => _sandbox.Dispose();

    [Fact]
    public void NoArgumentsGiveTheHelp() => Assert.Contains("Usage:", _sandbox.Run().Succeeded().Text);

    [Fact]
    public void TheHelpStartsWithTheEverydayCommands() =>
        Assert.Matches(@"Commands:\s+encrypt .*\s+decrypt .*\s+keygen ", _sandbox.Run("--help").Succeeded().Text);

    [Theory]
    [InlineData("--all-tests", "selftest")]
    [InlineData("--enc-tv", "selftest")]
    [InlineData("--dec-tv", "selftest")]
    [InlineData("--clock-ct", "speed")]
    [InlineData("--enc-ci", "raw")]
    [InlineData("--dec-ci", "raw")]
    public void AShortFormIsListedOnlyWithItsDiagnostic(string flag, string command)
    {
        Assert.DoesNotContain(flag, _sandbox.Run("--help").Succeeded().Text);
        Assert.Contains(flag, _sandbox.Run(command, "--help").Succeeded().Text);
        Assert.Contains("Short for", _sandbox.Run(flag, "--help").Succeeded().Text);
    }

    [Fact]
    public void AnUnknownCommandIsNamed() => _sandbox.Run("frobnicate").Failed(2, "'frobnicate'");

    [Fact]
    public void AnArgumentCannotSendEscapeSequencesToTheTerminal() =>
        _sandbox.Run("\u001b[2Jx\ny").Failed(2, @"\x1b[2Jx\x0ay");
}
