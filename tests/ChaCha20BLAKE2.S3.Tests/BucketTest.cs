using System.Security.Cryptography;
using Amazon.S3;
using Amazon.S3.Model;

namespace ChaCha20BLAKE2.S3.Tests;

/// <summary>A new bucket on the throwaway server that S3_TEST_URL names, and a client behind a proxy.</summary>
public abstract class BucketTest : IAsyncLifetime
{
    protected const int MiB = 1 << 20;

    protected static readonly string User = Environment.GetEnvironmentVariable("S3_TEST_USER");
    protected static readonly string Password = Environment.GetEnvironmentVariable("S3_TEST_PASSWORD");
    protected static readonly byte[] KeyBytes = RandomNumberGenerator.GetBytes(FileSecret.KeySize);
    protected static readonly FileSecret Key = FileSecret.FromKey(KeyBytes);

    private static readonly string Server = Environment.GetEnvironmentVariable("S3_TEST_URL");

    protected BucketTest()
    {
        Assert.SkipWhen(string.IsNullOrEmpty(Server), "S3_TEST_URL is not set. .ci/minio starts a server.");
        Environment.SetEnvironmentVariable("AWS_EC2_METADATA_DISABLED", "true");
        Proxy = new Proxy(new Uri(Server));
        S3 = new AmazonS3Client(User, Password, new AmazonS3Config { ServiceURL = Proxy.Url, ForcePathStyle = true });
    }

    protected static CancellationToken Token => TestContext.Current.CancellationToken;

    protected string Bucket { get; } = $"test-{Guid.NewGuid():N}";

    protected Proxy Proxy { get; }

    protected AmazonS3Client S3 { get; }

    public async ValueTask InitializeAsync()
    {
        await S3.PutBucketAsync(Bucket, Token);
        Proxy.TakeRequests();
    }

    public virtual ValueTask DisposeAsync()
    {
        S3.Dispose();
        Proxy.Dispose();
        GC.SuppressFinalize(this);
        return default;
    }

    protected static byte[] Plaintext(int length)
    {
        byte[] bytes = new byte[length];
        new Random(length).NextBytes(bytes);
        return bytes;
    }

    protected async Task AssertStored(
        byte[] plaintext, string name, FileSecret secret, EncryptedFileOptions options = null)
    {
        using GetObjectResponse stored = await S3.GetObjectAsync(Bucket, name, Token);
        var opened = new MemoryStream();
        await EncryptedFile.DecryptAsync(stored.ResponseStream, opened, secret, options, Token);
        Assert.True(plaintext.AsSpan().SequenceEqual(opened.ToArray()));
    }

    protected async Task AssertNoObject() =>
        Assert.Empty((await S3.ListObjectsV2Async(new() { BucketName = Bucket }, Token)).S3Objects ?? []);
}
