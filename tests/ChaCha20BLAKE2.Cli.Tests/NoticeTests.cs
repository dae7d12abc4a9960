namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>What succeeds, but may not be what the user meant.</summary>
public sealed class NoticeTests : ToolTest
{
    [Theory]
    [InlineData("-r {1}", "It had 4 recipients, and now has 1. The identity that opened it is not among them.")]
    [InlineData("-r {0} -r {1}", "It had 4 recipients, and now has 2.")]
    [InlineData("--new-key-file key", "It had 4 recipients, and now has 0.")]
    [InlineData("-r {0} -r {1} -r {2} -r {3}", null)]
    public void ARekeyThatLeavesSomeoneOutSaysSo(string to, string? notice)
    {
        string[] identities = [.. Enumerable.Range(0, 4).Select(_ => FileSecret.GenerateIdentity())];
        using var everyone = FileSecret.FromIdentities(identities);
        Box.Write("me", identities[0]);
        Box.Write("f.age", Encrypt(everyone));

        Outcome outcome = Run($"rekey f.age -i me {string.Format(null, to, [.. everyone.Recipients])}").Succeeded();

        Assert.Equal(notice is null ? "" : $"chacha20: f.age: {notice}", outcome.Error.TrimEnd());
    }

    [Theory]
    [InlineData("chacha20 decrypt stored.cb2 --key-file key | cat", "'stored'")]
    [InlineData("chacha20 encrypt data --key-file key > out", "'data.cb2'")]
    [InlineData("chacha20 encrypt data --key-file key", null)]
    [InlineData("chacha20 encrypt data --key-file key -o new > out", null)]
    [InlineData("chacha20 encrypt data --key-file key > out 2> log; cat log", null)]
    public void AUserWhoRedirectsTheOutputIsToldWhereItWent(string line, string? name)
    {
        using RunningProcess terminal = Box.StartOnTerminal(line);

        string screen = terminal.WaitForExit().Succeeded().Text;

        Assert.Equal(name is not null, screen.Contains("-o -"));
        Assert.Contains(name ?? "", screen);
    }

    [Theory]
    [InlineData(63, "")]
    [InlineData(64, " the old one")]
    public void ANoteThatLooksLikeAKeyIsPointedOutAtOnce(int digits, string words)
    {
        Box.Write("ring", $"{Convert.ToHexString(KeyBytes)}\r\n{new string('b', digits)}{words}\r\nkept in the safe");

        Outcome outcome = Run("encrypt data --key-file ring").Succeeded();

        Assert.Contains("on line 2, so that was taken for a note", Assert.Single(outcome.Error.TrimEnd().Split('\n')));
        Assert.DoesNotContain("bbbb", outcome.Error);
        AssertOpens("data.cb2", Key);
    }
}
