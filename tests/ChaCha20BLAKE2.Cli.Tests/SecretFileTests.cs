using System.Text;

namespace ChaCha20BLAKE2.Cli.Tests;

public sealed class SecretFileTests : ToolTest
{
    private const string Passphrase = " caf\u00E9 noir ";

    [Theory]
    [InlineData("utf-8", "\uFEFF{0}\r\n")]
    [InlineData("utf-8", "{0}\n\n# made on Friday\n")]
    [InlineData("utf-16", "\uFEFF{0}\r\n")]
    [InlineData("utf-16BE", "\uFEFF{0}")]
    public void AFileAsPeopleSaveItIsTheSameAsACleanOne(string encoding, string layout)
    {
        Box.Write("locked", Encrypt(FileSecret.FromPassphrase(Passphrase)));
        Box.Write("k", Saved($" {Convert.ToHexString(KeyBytes)}\t"));
        Box.Write("p", Saved(Passphrase.Normalize(NormalizationForm.FormD)));

        Run("rekey locked --passphrase-file p --new-key-file k").Succeeded();

        AssertOpens("locked", Key);

        byte[] Saved(string secret) => Encoding.GetEncoding(encoding).GetBytes(layout.Replace("{0}", secret));
    }

    [Theory]
    [InlineData("key", "", "0 characters")]
    [InlineData("key", "abc123", "6 characters")]
    [InlineData("key", "g123456789012345678901234567890123456789012345678901234567890123", "other characters")]
    [InlineData("passphrase", "\nsecond line", "is empty")]
    [InlineData("passphrase", "caf\u00E9 in Latin-1", "not valid text")]
    [InlineData("passphrase", "n\0o\0B\0O\0M\0", "not valid text")]
    [InlineData("passphrase", "\u00FF\u00FEa\0\0\u00D8", "not valid text")] // UTF-16 with a lone surrogate
    [InlineData("passphrase", "a\u00EF\u00BF\u00BE", "not valid Unicode")] // U+FFFE
    public void ABadFileIsRefusedWithItsCause(string kind, string bytes, string words)
    {
        Box.Write("secret", Encoding.Latin1.GetBytes(bytes));

        Run($"encrypt data --{kind}-file secret").Failed(1, words);

        AssertNothingElseChanged("secret");
    }

    [Theory]
    [InlineData("# for the backups\n\n{0}\n")]
    [InlineData("{0}  # for the backups")]
    [InlineData("{0}\rkept in the safe, see page 3\r")]
    [InlineData("{0}\nmade at the caf\u00E9, and saved as Latin-1\n")]
    [InlineData("{0}\nabc123\n")]
    [InlineData("{0}\n{0}\nsha256: {0}\n\0")]
    public void CommentsAndNotesInAKeyFileAreIgnored(string layout)
    {
        Box.Write("k", Encoding.Latin1.GetBytes(layout.Replace("{0}", Convert.ToHexString(KeyBytes))));

        Run("verify stored.cb2 --key-file k").Succeeded();
    }

    [Theory]
    [InlineData("{new}\n# until June\n{old}\n")]
    [InlineData("{new}, {old}")]
    [InlineData("{new}\r\nand the one before it:\r\n  {old}  # 2025\r\n")]
    public void TheFirstKeyOfARingEncryptsAndAnyOpens(string layout)
    {
        byte[] first = KnownAnswer.Pattern(32);
        Box.Write("ring", layout.Replace("{new}", Convert.ToHexString(first))
            .Replace("{old}", Convert.ToHexString(KeyBytes)));

        Run("rekey stored.cb2 --key-file ring --new-key-file ring").Succeeded();

        AssertOpens("stored.cb2", FileSecret.FromKey(first));
    }

    [Theory]
    [InlineData("old: {0}")]
    [InlineData("{0}0")]
    public void AKeyThatWasTakenForANoteOpensNothing(string line)
    {
        Box.Write("ring", $"{new string('1', 64)}\n\n{line.Replace("{0}", Convert.ToHexString(KeyBytes))}\n");

        Outcome outcome = Run("verify stored.cb2 --key-file ring");

        Assert.Matches("on line 3, so that was taken for a note.*\n.*Wrong key", outcome.Error);
        Assert.Equal(1, outcome.ExitCode);
    }

    [Fact]
    public void OnlyThePassphrasesOwnLineMustBeValidText()
    {
        Box.Write("p", [.. "\uFEFFa\uFFFD\n"u8, 0xE9]);
        Box.Write("bad", [.. "\uFEFFa"u8, 0xE9]);

        Run("encrypt data --passphrase-file bad").Failed(1, "not valid text");
        Run("encrypt data --passphrase-file p --memory 8").Succeeded();

        AssertOpens("data.cb2", FileSecret.FromPassphrase("a\uFFFD"));
    }

    [Fact]
    public void ASecretComesFromAVariableOrStandardInput()
    {
        Box.Environment["K"] = Convert.ToHexString(KeyBytes);
        Box.Environment["P"] = Passphrase;

        Run("rekey stored.cb2 --key-env K --new-passphrase-env P --memory 8").Succeeded();
        AssertOpens("stored.cb2", FileSecret.FromPassphrase(Passphrase));
        Run("verify stored.cb2 --passphrase-file -", Encoding.UTF8.GetBytes(Passphrase + "\n")).Succeeded();
        Run("rekey stored.cb2 --passphrase-env P --new-key-file -", Box.Read("key")).Succeeded();

        AssertNothingElseChanged();
    }

    [Fact]
    public void AFileOver4KiBIsRefused()
    {
        Box.Write("fits", Convert.ToHexString(KeyBytes).PadRight(4096));
        Box.Write("over", Convert.ToHexString(KeyBytes).PadRight(4097));

        Run("verify stored.cb2 --key-file fits").Succeeded();
        Run("verify stored.cb2 --key-file over").Failed(1, "4 KiB");
        Run("verify stored.cb2 --passphrase-file over").Failed(1, "4 KiB");
    }

    [Fact]
    public void WithInvariantGlobalizationOnlyAnAsciiPassphraseIsTaken()
    {
        Box.Environment["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] = "1";
        Box.Write("accented", Passphrase);
        Box.Write("ascii", "cafe");

        Run("encrypt data --passphrase-file accented").Failed(2, "invariant globalization");
        Run("encrypt data --passphrase-file ascii --memory 8").Succeeded();

        AssertOpens("data.cb2", FileSecret.FromPassphrase("cafe"));
    }
}
