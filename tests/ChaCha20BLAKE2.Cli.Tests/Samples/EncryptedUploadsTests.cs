using System.Net;
using System.Text;
using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2.Cli.Tests.Samples;

public sealed class EncryptedUploadsTests : ToolTest
{
    private const string Listening = @"listening on: (http://127\.0\.0\.1:\d+)\s";

    [Fact]
    public async Task AnUploadIsStoredEncryptedAndServedInRanges()
    {
        CancellationToken token = TestContext.Current.CancellationToken;
        using RunningProcess server =
            Box.StartProgram("EncryptedUploads", "--KeyFile", "key", "--Folder", "up", "--Port", "0");
        server.WaitUntil(() => Regex.IsMatch(server.Text, Listening));
        using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false })
        {
            BaseAddress = new Uri(Regex.Match(server.Text, Listening).Groups[1].Value + "/files/"),
        };

        (await client.PutAsync("film.mp4", new ByteArrayContent(Data), token)).EnsureSuccessStatusCode();

        AssertOpens("up/film.mp4.cb2", Key, new() { Context = Encoding.UTF8.GetBytes("film.mp4") });
        AssertIsData(await client.GetByteArrayAsync("film.mp4", token));
        Assert.Equal(Data[16_380..300_001], await GetRange("bytes=16380-300000"));
        Assert.Equal(Data[^10..], await GetRange("bytes=-10"));
        Assert.Equal(HttpStatusCode.NotFound, (await client.GetAsync("none", token)).StatusCode);

        File.Move(Box.PathOf("up/film.mp4.cb2"), Box.PathOf("up/other.cb2"));
        Assert.Equal(HttpStatusCode.InternalServerError, (await client.GetAsync("other", token)).StatusCode);

        async Task<byte[]> GetRange(string range)
        {
            using var request = new HttpRequestMessage(HttpMethod.Get, "film.mp4") { Headers = { { "Range", range } } };
            using HttpResponseMessage response = await client.SendAsync(request, token);
            Assert.Equal(HttpStatusCode.PartialContent, response.StatusCode);
            Assert.Equal(Data.Length, response.Content.Headers.ContentRange.Length);
            return await response.Content.ReadAsByteArrayAsync(token);
        }
    }
}
