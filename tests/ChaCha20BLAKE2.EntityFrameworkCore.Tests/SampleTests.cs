using System.Diagnostics;
using System.Net;
using System.Net.Http.Json;
using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

/// <summary>Runs samples/EncryptedCustomers, as its user does.</summary>
public sealed class SampleTests : IDisposable
{
    private readonly Sqlite _database = new();

    private static CancellationToken Token => TestContext.Current.CancellationToken;

    public void Dispose() => _database.Dispose();

    [Fact]
    public async Task DataProtectionsKeysMustBeResealedBeforeTheOldKeyGoes()
    {
        Uri link = null;
        await Serve(Keys.OldHex, async client =>
        {
            link = (await Post(client, "Ann@example.org")).EnsureSuccessStatusCode().Headers.Location;
            Assert.Contains("Pays late", await client.GetStringAsync("customers?email=ann@example.org", Token));
        });
        Assert.True(_database.FilesContain([.. "Ann Lee"u8]));
        Assert.All<byte[]>(
            [[.. "example.org"u8], [.. "Pays late"u8], [.. "masterKey"u8]],
            secret => Assert.False(_database.FilesContain(secret)));

        await Serve(Keys.NewHex, async client =>
        {
            using HttpResponseMessage tooSoon = await client.GetAsync(link, Token);
            Assert.Matches($"DataProtectionKey.Xml .*{Keys.OldId}", await tooSoon.Content.ReadAsStringAsync(Token));
        });
        await Serve($"{Keys.NewHex},{Keys.OldHex}", async client =>
        {
            Assert.Equal(HttpStatusCode.Conflict, (await Post(client, " ANN@example.org")).StatusCode);
            Assert.Equal($$"""{"{{Keys.NewId}}":0,"{{Keys.OldId}}":3}""", await client.GetStringAsync("keys", Token));
            (await client.PostAsync("keys/reseal", null, Token)).EnsureSuccessStatusCode();
        });
        await Serve(
            Keys.NewHex, async client => Assert.Contains("Pays late", await client.GetStringAsync(link, Token)));
    }

    private static Task<HttpResponseMessage> Post(HttpClient client, string email) =>
        client.PostAsJsonAsync("customers", new { name = "Ann Lee", email, note = "Pays late" }, Token);

    private async Task Serve(string ring, Func<HttpClient, Task> use)
    {
        var start = new ProcessStartInfo(
            Dotnet.Host, [Path.Join(AppContext.BaseDirectory, "EncryptedCustomers.dll"), "--Port", "0"])
        {
            WorkingDirectory = Path.GetDirectoryName(_database.FilePath),
            RedirectStandardOutput = true,
            Environment =
            {
                ["Encryption__Ring"] = ring,
                ["Encryption__LookupKey"] = Keys.LookupHex,
                ["ConnectionStrings__Customers"] = $"Data Source={_database.FilePath}",
            },
        };
        using var server = Process.Start(start);
        try
        {
            Match listening = Match.Empty;
            while (!listening.Success)
            {
                string line = await server.StandardOutput.ReadLineAsync(Token).AsTask()
                    .WaitAsync(TimeSpan.FromMinutes(2), Token);
                listening = Regex.Match(line ?? throw new IOException("The sample ended."), @"http://127\.0\.0\.1:\d+");
            }

            _ = server.StandardOutput.ReadToEndAsync(Token);
            using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false });
            client.BaseAddress = new Uri(listening.Value);
            await use(client);
        }
        finally
        {
            server.Kill();
            await server.WaitForExitAsync(CancellationToken.None);
        }
    }
}
