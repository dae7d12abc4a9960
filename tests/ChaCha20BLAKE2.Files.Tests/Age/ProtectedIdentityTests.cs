using System.Text;

namespace ChaCha20BLAKE2.Files.Tests;

public sealed class ProtectedIdentityTests
{
    private static readonly byte[] ToMe = Encrypt([7], FileSecret.FromRecipients(AgeReference.Recipient));

    private int _prompts;

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task ThePassphraseIsAskedForOnceByManyCalls(bool armor)
    {
        using var secret = FileSecret.FromIdentityFile(Protect($"# mine\r\n{AgeReference.Identity}", armor), Ask("p"));
        Assert.Equal(0, _prompts);

        long[] lengths = await Task.WhenAll(
            Enumerable.Range(0, 8).Select(_ => EncryptedFile.VerifyAsync(new MemoryStream(ToMe), secret)));

        Assert.All(lengths, length => Assert.Equal(1, length));
        Assert.Equal([7], AgeReference.Decrypt(Encrypt([7], secret)));
        Assert.Equal([AgeReference.Recipient], secret.Recipients);
        Assert.Equal(1, _prompts);
    }

    [Fact]
    public void ItIsNotAskedForWhereAnotherIdentityDoesOrNoneCan()
    {
        using var secret = FileSecret.Combine(
            FileSecret.FromIdentityFile(Protect(FileSecret.GenerateIdentity()), Ask("p")),
            FileSecret.FromIdentityFile([.. Encoding.Unicode.GetBytes($"\uFEFF{AgeReference.Identity}")], Ask("p")));

        Assert.Equal([7], Decrypt(ToMe, secret));
        Refused(EncryptedFileError.WrongSecretKind, () => Decrypt(Encrypt([7]), secret));

        Assert.Equal(0, _prompts);
        Assert.Equal(2, EncryptedFileHeader.Read(new MemoryStream(Encrypt([7], secret))).RecipientTypes.Count);
    }

    [Theory]
    [InlineData(AgeReference.Identity, "wrong", "Wrong passphrase")]
    [InlineData("# mine\nmy diary", "p", "line 2")]
    public void AFailureIsNamedAndStays(string content, string answer, string cause)
    {
        using var secret = FileSecret.FromIdentityFile(Protect(content), Ask(answer));

        for (int call = 0; call < 2; call++)
        {
            string message = Refused(EncryptedFileError.WrongSecretOrContext, () => Decrypt(ToMe, secret)).Message;
            Assert.Matches($"^The protected identity does not open.*{cause}", message);
            Assert.DoesNotContain("diary", message);
        }

        Assert.Equal(1, _prompts);
    }

    [Fact]
    public void OneThatDoesNotOpenIsNoObstacleToTheNext()
    {
        using var secret = FileSecret.Combine(
            FileSecret.FromIdentityFile(Protect(FileSecret.GenerateIdentity()), Ask("wrong")),
            FileSecret.FromIdentityFile(Protect(AgeReference.Identity), Ask("p")));

        Assert.Equal([7], Decrypt(ToMe, secret));

        // To encrypt, it would be a recipient that is left out.
        Refused(EncryptedFileError.WrongSecretOrContext, () => Encrypt([7], secret));
    }

    [Fact]
    public void WhatCannotBeOpenedOrCombinedIsRefusedAtOnce()
    {
        Refused(EncryptedFileError.WrongSecretKind, () => FileSecret.FromIdentityFile(Protect("")));
        Refused(EncryptedFileError.WrongSecretKind, () => FileSecret.FromIdentityFile(ToMe, Ask("p")));
        Assert.Throws<FormatException>(() => FileSecret.FromIdentityFile([], Ask("p")));
        Assert.Throws<FormatException>(() => FileSecret.FromIdentityFile(Encrypt([7]), Ask("p")));
        Assert.Throws<ArgumentException>(() => FileSecret.Combine(Format.Age.Key, Key));
        Assert.Throws<ArgumentException>(() => FileSecret.Combine());
    }

    [Fact]
    public void DisposingACombinedSecretDisposesItsParts()
    {
        var part = FileSecret.FromIdentityFile(Protect(AgeReference.Identity), Ask("p"));
        Assert.Equal([7], Decrypt(ToMe, part));

        FileSecret.Combine(part).Dispose();

        Assert.Throws<ObjectDisposedException>(() => Decrypt(ToMe, part));
    }

    private static byte[] Protect(string text, bool armor = false) => Encrypt(
        Encoding.UTF8.GetBytes(text),
        FileSecret.FromPassphrase("p"),
        new() { Format = EncryptedFileFormat.Age, ScryptWorkFactor = 10, Armor = armor });

    private Func<string> Ask(string answer) => () =>
    {
        Interlocked.Increment(ref _prompts);
        return answer;
    };
}
