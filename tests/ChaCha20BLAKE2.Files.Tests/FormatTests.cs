using System.Text;

namespace ChaCha20BLAKE2.Files.Tests;

[Trait("Category", "Kernel")]
public class FormatTests
{
    private static readonly KnownAnswer[] Answers = KnownAnswer.Load("files.json");

    public static TheoryData<int> AnswerNumbers => [.. Enumerable.Range(0, Answers.Length)];

    public static TheoryData<int> Lengths =>
    [
        0, 1, Chunk - 1, Chunk, Chunk + 1, 3 * Chunk, (8 * Chunk) - 1, 8 * Chunk, (8 * Chunk) + 1, (13 * Chunk) + 77,
        BlockOfChunks - 1, BlockOfChunks, BlockOfChunks + 1, 2 * BlockOfChunks, (5 * BlockOfChunks) + 12_345,
    ];

    [Theory]
    [MemberData(nameof(AnswerNumbers))]
    public async Task KnownAnswersHoldBothWays(int number)
    {
        KnownAnswer answer = Answers[number];
        using FileSecret secret = answer.Has("key")
            ? FileSecret.FromKey(answer.Bytes("key"))
            : FileSecret.FromPassphrase(answer.Text("passphrase"));
        Argon2Cost cost =
            answer.Has("key") ? default : new((int)answer.Number("passes"), (int)answer.Number("memoryMiB"));
        var options = new EncryptedFileOptions { Context = answer.Bytes("context") };
        using var fileKey = new Cb2FileKey(PinnedSecret.CopyOf(answer.Bytes("fileKey"), "test"));
        var header = new Cb2Header(secret.Kind, cost, answer.Bytes("nonce"));
        var file = new MemoryStream();
        using PinnedSecret secrets = await Cb2FileKey.GetSecrets(secret.Keys[0], header, default);
        using Payload payload = fileKey.OpenPayload();

        fileKey.WrapInto(header, secrets, options.Context.Span);
        file.Write(header.Bytes);
        await new EncryptingPipeline(new MemoryStream(answer.Bytes("input")), file, payload, options).Run(default);

        Assert.Equal(answer.Bytes("header"), file.ToArray()[..Header]);
        Assert.True(answer.Matches("output", file.ToArray()));
        Same(answer.Bytes("input"), Decrypt(file.ToArray(), secret, options));
    }

    [Theory]
    [MemberData(nameof(Lengths))]
    public async Task EveryWayWritesWhatLibsodiumAndEveryWayRead(int length)
    {
        byte[] plaintext = Plaintext(length);
        var options = new EncryptedFileOptions { Context = "invoice 7"u8.ToArray() };
        foreach (Way way in Ways.All)
        {
            var file = new WatchedStream { AsyncOnly = way.IsAsync() };
            await way.Encrypt(Key, new WatchedStream(plaintext) { AsyncOnly = way.IsAsync() }, file, options);

            Same(plaintext, SodiumReference.Decrypt(file.Bytes, KeyBytes, options.Context.ToArray()));
            Assert.Equal(1, file.Flushes);
            Assert.Equal(file.Bytes.Length, EncryptedFile.GetCiphertextLength(length));
            Assert.Equal(length, EncryptedFile.GetPlaintextLength(file.Bytes.Length));
            foreach (bool seekable in new[] { false, true })
            {
                var source = new WatchedStream(file.Bytes) { AsyncOnly = way.IsAsync(), Seekable = seekable };
                var decrypted = new WatchedStream { AsyncOnly = way.IsAsync() };
                await way.Decrypt(Key, source, decrypted, options);
                Same(plaintext, decrypted.Bytes);
            }
        }
    }

    [Theory]
    [InlineData(1)]
    [InlineData(2)]
    [InlineData(8)]
    public async Task AnyNumberOfThreadsGivesTheSamePlaintext(int threads)
    {
        byte[] plaintext = Plaintext((20 * BlockOfChunks) + 5);
        var options = new EncryptedFileOptions { MaxDegreeOfParallelism = threads };
        foreach (Way way in new[] { Way.OneCall, Way.OneCallAsync })
        {
            WatchedStream file = new(), decrypted = new();
            await way.Encrypt(Key, new WatchedStream(plaintext), file, options);
            await way.Decrypt(Key, new WatchedStream(file.Bytes), decrypted, options);

            Same(plaintext, SodiumReference.Decrypt(file.Bytes, KeyBytes));
            Same(plaintext, decrypted.Bytes);
        }
    }

    // Users' files are like these. If one stops opening, mend the code: the fixtures are never made again.
    [Theory]
    [InlineData("v1-key.cb2", null, "")]
    [InlineData("v1-passphrase.cb2", "caf\u00E9 au lait", "fixture")]
    public void StoredFilesStillOpen(string name, string? passphrase, string context)
    {
        using FileSecret secret =
            passphrase is null ? FileSecret.FromKey(KeyBytes) : FileSecret.FromPassphrase(passphrase);
        byte[] file = File.ReadAllBytes(Path.Combine(AppContext.BaseDirectory, "Fixtures", name));

        Same(KnownAnswer.Pattern(40_000), Decrypt(file, secret, new() { Context = Encoding.UTF8.GetBytes(context) }));
    }

    [Theory]
    [InlineData("v1-armor.cb2", FileSecretKind.Key)]
    [InlineData("scrypt.age", FileSecretKind.Passphrase)]
    [InlineData("x25519.age", FileSecretKind.PublicKey)]
    [InlineData("post-quantum-armor.age", FileSecretKind.PublicKey)]
    public void StoredArmorAndAgeFilesStillOpen(string name, FileSecretKind kind)
    {
        using FileSecret secret = kind switch
        {
            FileSecretKind.Key => FileSecret.FromKey(new byte[32]),
            FileSecretKind.Passphrase => FileSecret.FromPassphrase("p"),
            _ => FileSecret.FromIdentities(AgeReference.Identity, AgeReference.PostQuantumIdentity),
        };
        byte[] file = File.ReadAllBytes(Path.Combine(AppContext.BaseDirectory, "Fixtures", name));

        Same("The only plaintext that may come out."u8, Decrypt(file, secret));
    }

    [Fact]
    public async Task EveryFileHasItsOwnKeyAndNonce()
    {
        var seen = new HashSet<string>();
        foreach (Way way in Ways.All.Concat(Ways.All))
        {
            var file = new WatchedStream();
            await way.Encrypt(Key, Stream.Null, file);

            Assert.True(seen.Add(Convert.ToHexString(file.Bytes[12..36])));
            Assert.True(seen.Add(Convert.ToHexString(SodiumReference.UnwrapFileKey(file.Bytes, KeyBytes))));
        }
    }

    [Theory]
    [InlineData(0, 0)]
    [InlineData(Header + 31, Header)]
    [InlineData(Header + SealedChunk, Header + SealedChunk)]
    [InlineData(Header + SealedChunk + 31, Header + SealedChunk)]
    public void ALengthThatNoFileHasIsTruncation(long length, long offset) => Assert.Equal(
        offset, Refused(EncryptedFileError.Truncated, () => EncryptedFile.GetPlaintextLength(length)).Offset);

    [Fact]
    public void LengthsAreExactUpToTheLargest()
    {
        long largest = EncryptedFile.GetPlaintextLength(long.MaxValue);

        Assert.Equal(long.MaxValue, EncryptedFile.GetCiphertextLength(largest));
        Assert.Throws<ArgumentOutOfRangeException>(() => EncryptedFile.GetCiphertextLength(largest + 1));
        Assert.Throws<ArgumentOutOfRangeException>(() => EncryptedFile.GetCiphertextLength(-1));
        Assert.Throws<ArgumentOutOfRangeException>(() => EncryptedFile.GetPlaintextLength(-1));
    }
}
