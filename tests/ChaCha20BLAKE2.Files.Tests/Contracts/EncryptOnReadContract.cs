using System.Text;

namespace ChaCha20BLAKE2.Files.Tests;

public sealed class Cb2EncryptOnReadTests() : EncryptOnReadContract(Format.Cb2);

public sealed class AgeEncryptOnReadTests() : EncryptOnReadContract(Format.Age);

/// <summary>What the contracts of <see cref="EncryptedFile.EncryptOnRead"/> share.</summary>
public abstract class CiphertextContract(Format format) : FileContract(format)
{
    /// <summary>The chunks that are read from the source together.</summary>
    protected int ChunksInBlock => Format == Format.Age ? 3 : 16;

    protected int Block => ChunksInBlock * Chunk;

    /// <summary>Lengths at and beside the start, a chunk's end, and the ends of two blocks.</summary>
    protected IEnumerable<int> Borders =>
        new[] { 1, Chunk, Block, 2 * Block }.SelectMany(border => new[] { border - 1, border, border + 1 });

    protected static byte[] Rest(Stream stream, int piece = 50_001)
    {
        var bytes = new MemoryStream();
        stream.CopyTo(bytes, piece);
        return bytes.ToArray();
    }

    protected static byte[] ReadAt(Stream stream, long position, int length)
    {
        byte[] bytes = new byte[length];
        stream.Position = position;
        stream.ReadExactly(bytes);
        return bytes;
    }

    /// <summary>The stream fails with this error, and has given no end before it or after.</summary>
    protected static T Fails<T>(Stream stream)
        where T : Exception
    {
        T error = Assert.ThrowsAny<T>(() => Rest(stream));
        Assert.Same(error, Assert.ThrowsAny<T>(() => stream.ReadByte()));
        return error;
    }
}

public abstract class EncryptOnReadContract(Format format) : CiphertextContract(format)
{
    public static MatrixTheoryData<bool, bool> TwoSwitches => new([false, true], [false, true]);

    [Theory]
    [MemberData(nameof(TwoSwitches))]
    public async Task TheReferenceOpensItAndItsLengthIsExact(bool seekable, bool isAsync)
    {
        foreach (int length in Borders)
        {
            var source = new WatchedStream(Data[..length]) { Seekable = seekable, AsyncOnly = isAsync };
            EncryptedFileOptions options = new() { Length = seekable ? null : length };
            await using Stream body = isAsync
                ? await EncryptedFile.EncryptOnReadAsync(source, Key, options)
                : EncryptedFile.EncryptOnRead(source, Key, options);
            long promised = body.Length;
            Assert.Equal((seekable, 0), (body.CanSeek, source.Calls));

            var file = new MemoryStream();
            if (isAsync)
            {
                await body.CopyToAsync(file, 8191);
            }
            else
            {
                body.CopyTo(file, 8191);
            }

            Assert.Equal((promised, promised), (file.Length, body.Position));
            Assert.Equal(0, await body.ReadAsync(new byte[1]));
            Same(Data.AsSpan(0, length), Format.Reference(file.ToArray()));
        }
    }

    [Theory]
    [InlineData(1)]
    [InlineData(70_001)]
    public void APipeNeedsNoLength(int mostPerRead)
    {
        foreach (int length in Borders.Where(length => mostPerRead > 1 || length <= Block + 1))
        {
            using Stream body =
                EncryptedFile.EncryptOnRead(new WatchedStream(Data[..length]) { MostPerRead = mostPerRead }, Key);

            Assert.Throws<NotSupportedException>(() => body.Length);
            Assert.Throws<NotSupportedException>(() => body.Position = 0);
            Assert.Equal(0, body.Read([]));
            Same(Data.AsSpan(0, length), Format.Reference(Rest(body)));
            Assert.Equal(-1, body.ReadByte());
        }
    }

    [Fact]
    public async Task ArmorHasAnExactLengthAndDoesNotSeek()
    {
        foreach (int length in Enumerable.Range(0, 49).Concat(Borders))
        {
            var source = new WatchedStream(Data[..length]) { Seekable = true, AsyncOnly = true };
            await using Stream body = await EncryptedFile.EncryptOnReadAsync(source, Key, new() { Armor = true });
            var text = new MemoryStream();
            await body.CopyToAsync(text);

            Assert.Equal((false, text.Length), (body.CanSeek, body.Length));
            Assert.Throws<NotSupportedException>(() => body.Position = 0);
            string[] lines = Encoding.ASCII.GetString(text.ToArray()).Split('\n');
            Same(Data.AsSpan(0, length), Format.Reference(Convert.FromBase64String(string.Concat(lines[1..^2]))));
            Same(Data.AsSpan(0, length), Decrypt(text.ToArray()));
        }
    }

    [Fact]
    public void EveryKindOfSecretWorks()
    {
        using var passphrase = FileSecret.FromPassphrase("correct horse");
        using var prompt = FileSecret.FromPrompt(() => "correct horse");
        using var identities = FileSecret.FromIdentities(
            FileSecret.GenerateIdentity(postQuantum: true), FileSecret.GenerateIdentity(postQuantum: true));
        EncryptedFileOptions cheap = new() { Format = Format.Id, Argon2MemoryMiB = 8, ScryptWorkFactor = 10 };
        (FileSecret, EncryptedFileOptions)[] cases = Format == Format.Age
            ? [(passphrase, cheap), (prompt, cheap), (identities, null)]
            : [(passphrase, cheap), (prompt, cheap), (Key, new() { Context = "row 7"u8.ToArray() })];
        foreach ((FileSecret secret, EncryptedFileOptions options) in cases)
        {
            using Stream body = EncryptedFile.EncryptOnRead(new MemoryStream(Data), secret, options);
            byte[] file = Rest(body);

            Assert.Equal(file.Length, body.Length);
            Assert.Equal(Format.Id, EncryptedFileHeader.Read(new MemoryStream(file)).Format);
            Same(file.AsSpan(Block + Chunk, 99), ReadAt(body, Block + Chunk, 99));
            Same(Data, Decrypt(file, secret, options));
        }
    }

    [Theory]
    [MemberData(nameof(TwoSwitches))]
    public void ASourceOfAnotherLengthThanDeclaredFailsBeforeTheLastByte(bool seekable, bool armor)
    {
        foreach ((int declared, int actual) in Borders.SelectMany(a => Borders.Where(b => b != a).Select(b => (a, b))))
        {
            var source = new WatchedStream(new MemoryStream(Data, 0, actual)) { Seekable = seekable };
            using Stream body = EncryptedFile.EncryptOnRead(source, Key, new() { Length = declared, Armor = armor });

            // A client reads as much as it has announced, and never asks for the end.
            IOException error = Assert.Throws<IOException>(() => body.ReadExactly(new byte[body.Length]));

            Assert.Contains(actual < declared ? "ended before" : "goes on past", error.Message);
            Assert.Same(error, Fails<IOException>(body));
        }
    }

    [Theory]
    [MemberData(nameof(TwoSwitches))]
    public void ASourceThatFailsOnceNeverLooksLikeAnEnd(bool seekable, bool armor)
    {
        var whole = new WatchedStream(Data);
        Rest(EncryptedFile.EncryptOnRead(whole, Key));
        foreach (int failing in new[] { 0, 1, whole.Calls / 2, whole.Calls - 1 })
        {
            var fault = new InvalidDataException();
            var source = new WatchedStream(Data) { Seekable = seekable, BeforeCall = call => ThrowAt(call) };
            using Stream body = EncryptedFile.EncryptOnRead(source, Key, new() { Armor = armor });

            Assert.Same(fault, Fails<InvalidDataException>(body));
            Assert.Equal(failing + 1, source.Calls);

            void ThrowAt(int call)
            {
                if (call == failing)
                {
                    throw fault;
                }
            }
        }
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task ACancelledReadMayBeTriedAgainOnlyIfTheStreamSeeks(bool seekable)
    {
        foreach (int cancelled in new[] { 0, 1, 4, 5, 6 })
        {
            using var cancel = new CancellationTokenSource();
            var source = new WatchedStream(Data)
            {
                Seekable = seekable,
                MostPerRead = 100_000,
                BeforeCall = call => CancelAt(call),
            };
            await using Stream body = await EncryptedFile.EncryptOnReadAsync(source, Key);
            var file = new MemoryStream();

            await Assert.ThrowsAnyAsync<OperationCanceledException>(() => body.CopyToAsync(file, 50_001, cancel.Token));

            if (seekable)
            {
                Assert.Equal(file.Length, body.Position);
                await body.CopyToAsync(file);
                Same(Data, Format.Reference(file.ToArray()));
            }
            else
            {
                Fails<OperationCanceledException>(body);
            }

            void CancelAt(int call)
            {
                if (call == cancelled)
                {
                    cancel.Cancel();
                }
            }
        }
    }

    [Theory]
    [MemberData(nameof(TwoSwitches))]
    public async Task TheSourceIsClosedUnlessLeftOpenAlsoWhenTheCallFails(bool leaveOpen, bool isAsync)
    {
        WatchedStream used = new(Data) { AsyncOnly = isAsync }, refused = new(Data) { AsyncOnly = isAsync };
        EncryptedFileOptions range = new() { Offset = 1 };
        Stream body = EncryptedFile.EncryptOnRead(used, Key, leaveOpen: leaveOpen);
        if (isAsync)
        {
            await body.DisposeAsync();
            await Assert.ThrowsAsync<ArgumentException>(
                () => EncryptedFile.EncryptOnReadAsync(refused, Key, range, leaveOpen));
        }
        else
        {
            body.Dispose();
            Assert.Throws<ArgumentException>(() => EncryptedFile.EncryptOnRead(refused, Key, range, leaveOpen));
        }

        Assert.Equal((!leaveOpen, !leaveOpen, false), (used.IsDisposed, refused.IsDisposed, body.CanRead));
        Assert.Throws<ObjectDisposedException>(() => body.ReadByte());
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void ItHoldsUnderOneMiBAndLittleForASmallFile(bool armor)
    {
        Assert.InRange(Held(4 * Block, armor), Block, (1 << 20) - 1);
        Assert.InRange(Held(100, armor), 100, 64 * 1024);
    }

    [Fact]
    public void ItsDigestsTakeAtMost100BytesForEachMiB()
    {
        const long MiB = 8192;
        var layout = new PayloadLayout(Header, Chunk, Tag, LastMayBeFull: Format == Format.Age);
        using var blocks = new PlaintextBlocks(Stream.Null, layout, declaredLength: null);
        byte[] ciphertext = new byte[Tag];
        var released = new ReleasedBlocks(layout);
        released.Admit(0, ciphertext);
        long before = GC.GetAllocatedBytesForCurrentThread();

        for (long block = 0; block * blocks.ChunksPerBlock * Chunk < MiB << 20; block++)
        {
            released.Admit(block, ciphertext);
        }

        Assert.InRange(GC.GetAllocatedBytesForCurrentThread() - before, MiB, 100 * MiB);
    }

    private int Held(long length, bool armor)
    {
        using Stream body = Open(), twin = Open();
        body.CopyTo(Stream.Null);
        return HeldMemory.OwnArrays(body, twin).OfType<byte[]>().Sum(array => array.Length);

        Stream Open() => EncryptedFile.EncryptOnRead(new VirtualStream(length), Key, new() { Armor = armor });
    }
}
