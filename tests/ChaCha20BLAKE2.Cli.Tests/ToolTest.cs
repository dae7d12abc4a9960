namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>A sandbox with a key, a plaintext called <c>data</c>, and <c>stored.cb2</c> made from the two.</summary>
public abstract class ToolTest : IDisposable
{
    protected static readonly byte[] KeyBytes = [.. Enumerable.Range(0xA0, 32).Select(i => (byte)i)];
    protected static readonly FileSecret Key = FileSecret.FromKey(KeyBytes);
    protected static readonly byte[] Data = KnownAnswer.Pattern(700_000);

    protected ToolTest()
    {
        Box.Write("key", Convert.ToHexStringLower(KeyBytes) + "\n");
        Box.Write("data", Data);
        Box.Write("stored.cb2", Encrypt(Key));
    }

    protected Sandbox Box { get; } = new();

    public void Dispose()
    {
        Box.Dispose();
        GC.SuppressFinalize(this);
    }

    protected static byte[] Encrypt(FileSecret secret)
    {
        var file = new MemoryStream();
        EncryptedFile.Encrypt(new MemoryStream(Data), file, secret, new() { Argon2MemoryMiB = 8 });
        return file.ToArray();
    }

    protected static void AssertIsData(byte[] actual) => Assert.True(Data.SequenceEqual(actual), "The data differs.");

    /// <summary>Runs the tool on a command line whose arguments hold no spaces.</summary>
    protected Outcome Run(string line, byte[]? input = null) => Box.Run(input ?? [], line.Split(' '));

    protected void AssertOpens(string name, FileSecret secret, EncryptedFileOptions? options = null)
    {
        var plaintext = new MemoryStream();
        EncryptedFile.Decrypt(new MemoryStream(Box.Read(name)), plaintext, secret, options);
        AssertIsData(plaintext.ToArray());
    }

    /// <summary>Asserts that the first three files are as they were, and that only these have joined them.</summary>
    protected void AssertNothingElseChanged(params string[] added)
    {
        string[] expected = ["data", "key", "stored.cb2", .. added];
        Assert.Equal(expected.Order(StringComparer.Ordinal), Box.Names);
        Assert.Equal(65, Box.Read("key").Length);
        AssertIsData(Box.Read("data"));
        AssertOpens("stored.cb2", Key);
    }
}
