using System.Diagnostics;
using System.Net;
using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2.S3.Tests;

/// <summary>samples/EncryptedUploads over a bucket.</summary>
public sealed class SampleTests : BucketTest
{
    private static readonly byte[] Film = Plaintext((12 * MiB) + 5);

    private readonly string _keyFile = Path.GetTempFileName();
    private readonly HttpClient _client = new(new SocketsHttpHandler { UseProxy = false });
    private Process _sample;

    [Fact]
    public async Task ARangeCostsOneGetAndTheWholeObjectTwo()
    {
        await StartSample();
        Assert.Equal(HttpStatusCode.OK, await Put("film", new ByteArrayContent(Film)));
        await AssertStored(Film, "film.cb2", Key, new() { Context = "film"u8.ToArray() });
        Proxy.TakeRequests();

        await AssertRange(Film.Length - 10, 10);
        Assert.Equal(["HEAD", "GET", "GET", "GET"], Methods());

        foreach (int offset in new[] { 5_000_000, (16_384 * 100) - 1, 20_000, Film.Length - 30_000 })
        {
            Proxy.TakeBytesDown();
            await AssertRange(offset, 4096);
            Assert.Equal(["GET"], Methods());
            Assert.InRange(Proxy.TakeBytesDown(), 4096, 36 * 1024);
        }

        byte[] whole = await _client.GetByteArrayAsync("film", Token);
        Assert.True(Film.SequenceEqual(whole));
        Assert.Equal(["GET", "GET"], Methods());
        await Task.WhenAll(Enumerable.Range(0, 4).Select(index => AssertRange(index * MiB, MiB)));

        IEnumerable<string> Methods() => Proxy.TakeRequests().Select(request => request.Split(' ')[0]);
    }

    [Fact]
    public async Task ANameHoldsOnlyTheFirstWholeUploadThatWasMadeToIt()
    {
        await StartSample();
        var broken = new WatchedStream(Film) { BeforeCall = call => Assert.True(call < 7) };
        await Assert.ThrowsAnyAsync<Exception>(() => Put("film", new StreamContent(broken, MiB)));
        Assert.Equal(HttpStatusCode.NotFound, (await _client.GetAsync("film", Token)).StatusCode);

        Assert.Equal(HttpStatusCode.OK, await Put("film", new ByteArrayContent([1])));
        Assert.Equal(HttpStatusCode.Conflict, await Put("film", new ByteArrayContent([2])));
        Assert.Equal(HttpStatusCode.Conflict, await Put("film", new ByteArrayContent(Film)));
        Assert.Equal([1], await _client.GetByteArrayAsync("film", Token));

        await S3.CopyObjectAsync(Bucket, "film.cb2", Bucket, "other.cb2", Token);
        Assert.Equal(HttpStatusCode.InternalServerError, (await _client.GetAsync("other", Token)).StatusCode);
    }

    public override ValueTask DisposeAsync()
    {
        _sample?.Kill();
        _sample?.Dispose();
        _client.Dispose();
        File.Delete(_keyFile);
        return base.DisposeAsync();
    }

    private async Task StartSample()
    {
        await File.WriteAllTextAsync(_keyFile, Convert.ToHexString(KeyBytes), Token);
        string program = Path.Join(AppContext.BaseDirectory, "EncryptedUploads.dll");
        var start = new ProcessStartInfo(
            Dotnet.Host, [program, "--KeyFile", _keyFile, "--Bucket", Bucket, "--ServiceUrl", Proxy.Url, "--Port", "0"])
        {
            RedirectStandardOutput = true,
        };

        // None of the developer's own AWS settings may reach it.
        string[] names = [.. start.Environment.Keys];
        foreach (string name in names.Where(name => name.StartsWith("AWS_", StringComparison.Ordinal)))
        {
            start.Environment.Remove(name);
        }

        start.Environment["AWS_CONFIG_FILE"] = start.Environment["AWS_SHARED_CREDENTIALS_FILE"] = _keyFile + ".none";
        start.Environment["AWS_EC2_METADATA_DISABLED"] = "true";
        start.Environment["AWS_ACCESS_KEY_ID"] = User;
        start.Environment["AWS_SECRET_ACCESS_KEY"] = Password;
        _sample = Process.Start(start);
        while (_client.BaseAddress is null)
        {
            string line = await _sample.StandardOutput.ReadLineAsync(Token);
            Assert.NotNull(line);
            if (Regex.Match(line, @"listening on: (http://127\.0\.0\.1:\d+)") is { Success: true } listening)
            {
                _client.BaseAddress = new Uri(listening.Groups[1].Value + "/files/");
            }
        }

        _ = _sample.StandardOutput.ReadToEndAsync(Token);
    }

    private async Task<HttpStatusCode> Put(string name, HttpContent content)
    {
        using HttpResponseMessage response = await _client.PutAsync(name, content, Token);
        return response.StatusCode;
    }

    private async Task AssertRange(int offset, int length)
    {
        using var request = new HttpRequestMessage(HttpMethod.Get, "film");
        request.Headers.Range = new(offset, offset + length - 1);
        using HttpResponseMessage response = await _client.SendAsync(request, Token);
        byte[] part = await response.Content.ReadAsByteArrayAsync(Token);

        Assert.Equal(HttpStatusCode.PartialContent, response.StatusCode);
        Assert.True(Film.AsSpan(offset, length).SequenceEqual(part));
    }
}
