using Amazon.S3.Transfer;

namespace ChaCha20BLAKE2.S3.Tests;

/// <summary>The ways to upload, each with the SDK's default settings.</summary>
public enum Upload
{
    PutObject,
    PutObjectDeclared,
    TransferSeekable,
    TransferDeclared,
    TransferUnknown,
}

public sealed class UploadTests : BucketTest
{
    // TransferUtility sends a stream that seeks in parts from 16 MiB on.
    private static readonly byte[] Large = Plaintext((17 * MiB) + 5);

    public static TheoryData<Upload> Ways => [.. Enum.GetValues<Upload>()];

    public static MatrixTheoryData<Upload, bool> WaysWithSwitch => new(Enum.GetValues<Upload>(), [false, true]);

    [Theory]
    [MemberData(nameof(WaysWithSwitch))]
    public async Task TheObjectOpens(Upload way, bool age)
    {
        using FileSecret secret =
            age ? FileSecret.FromIdentities(FileSecret.GenerateIdentity()) : FileSecret.FromKey(KeyBytes);
        foreach (byte[] plaintext in new[] { [], Plaintext(65_536), Large })
        {
            Proxy.TakeRequests();

            await Send(way, plaintext, secret);

            int parts = Proxy.TakeRequests().Count(request => request.Contains("partNumber="));
            Assert.Equal(plaintext == Large && way >= Upload.TransferSeekable, parts > 1);
            await AssertStored(plaintext, "object", secret);
        }
    }

    [Theory]
    [InlineData(Upload.PutObject)]
    [InlineData(Upload.TransferSeekable)]
    public async Task ArmorIsStored(Upload way)
    {
        byte[] plaintext = Plaintext(MiB);

        await Send(way, plaintext, Key, armor: true);

        await AssertStored(plaintext, "object", Key);
    }

    [Theory]
    [InlineData(Upload.PutObject)]
    [InlineData(Upload.TransferSeekable)]
    [InlineData(Upload.TransferUnknown)]
    public async Task ACutConnectionIsTriedAgain(Upload way)
    {
        Proxy.CutRequestAfter(7 * MiB);

        await Send(way, Large, Key);

        Assert.Contains(Proxy.TakeRequests().CountBy(request => request), sent => sent.Value > 1);
        await AssertStored(Large, "object", Key);
    }

    [Fact]
    public async Task AConnectionThatIsCutWhileTheSourceIsSlowIsTriedAgain()
    {
        var source = new SlowOnce(Large);
        await using Stream body = await EncryptedFile.EncryptOnReadAsync(source, Key, cancellationToken: Token);
        source.Wait = async () =>
        {
            Proxy.CutConnections();
            using var patience = new CancellationTokenSource(TimeSpan.FromMinutes(2));
            while (body.Position > 0)
            {
                await Task.Delay(10, patience.Token);
            }
        };

        await S3.PutObjectAsync(new() { BucketName = Bucket, Key = "object", InputStream = body }, Token);

        Assert.Equal(2, Proxy.TakeRequests().Length);
        await AssertStored(Large, "object", Key);
    }

    [Theory]
    [InlineData(Upload.PutObject)]
    [InlineData(Upload.TransferSeekable)]
    public async Task ASourceThatChangesBeforeTheRetryLeavesNoObject(Upload way)
    {
        byte[] plaintext = [.. Large];
        Proxy.CutRequestAfter(7 * MiB, onCut: () => plaintext[6 * MiB] ^= 1);

        Exception error = await Assert.ThrowsAnyAsync<Exception>(() => Send(way, plaintext, Key));

        Assert.Contains("The source has changed", error.ToString());
        await AssertNoObject();
    }

    [Theory]
    [MemberData(nameof(Ways))]
    public async Task ASourceThatFailsLeavesNoObject(Upload way)
    {
        Exception error = await Assert.ThrowsAnyAsync<Exception>(() => Send(way, Large, Key, failsAtCall: 45));

        Assert.Contains("The disk is gone", error.ToString());
        await AssertNoObject();
        Assert.Empty((await S3.ListMultipartUploadsAsync(Bucket, Token)).MultipartUploads ?? []);
    }

    [Theory]
    [InlineData(Upload.PutObjectDeclared, -1)]
    [InlineData(Upload.PutObjectDeclared, 1)]
    [InlineData(Upload.TransferDeclared, -1)]
    [InlineData(Upload.TransferDeclared, 1)]
    public async Task ASourceOfAnotherLengthLeavesNoObject(Upload way, int excess)
    {
        Exception error = await Assert.ThrowsAnyAsync<Exception>(() => Send(way, Plaintext(MiB), Key, excess: excess));

        Assert.Contains("bytes that it was to have", error.ToString());
        await AssertNoObject();
    }

    private async Task Send(
        Upload way, byte[] plaintext, FileSecret secret, bool armor = false, int failsAtCall = -1, int excess = 0)
    {
        var source = new WatchedStream(plaintext)
        {
            Seekable = way is Upload.PutObject or Upload.TransferSeekable,
            AsyncOnly = true,
            BeforeCall = call =>
            {
                if (call == failsAtCall)
                {
                    throw new IOException("The disk is gone.");
                }
            },
        };
        long? length = way is Upload.PutObjectDeclared or Upload.TransferDeclared ? plaintext.Length - excess : null;
        await using Stream body = await EncryptedFile.EncryptOnReadAsync(
            source, secret, new() { Length = length, Armor = armor }, leaveOpen: true, Token);
        if (way is Upload.PutObject or Upload.PutObjectDeclared)
        {
            await S3.PutObjectAsync(new() { BucketName = Bucket, Key = "object", InputStream = body }, Token);
        }
        else
        {
            using var transfer = new TransferUtility(S3);
            await transfer.UploadAsync(body, Bucket, "object", Token);
        }
    }

    private sealed class SlowOnce(byte[] bytes) : MemoryStream(bytes)
    {
        public Func<Task> Wait { get; set; }

        public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken)
        {
            if (Position >= MiB && Wait is { } wait)
            {
                Wait = null;
                await wait();
            }

            return await base.ReadAsync(buffer, cancellationToken);
        }
    }
}
