using System.Diagnostics;
using System.Net;
using System.Net.Http.Json;
using System.Security.Cryptography;
using System.Text.Json;
using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

/// <summary>Runs samples/EncryptedCustomers, as its user does.</summary>
public sealed class SampleTests : IDisposable
{
    private readonly Sqlite _database = new();

    private readonly Dictionary<string, Tenant> _tenants = new()
    {
        ["acme"] = new(Keys.OldHex, Keys.LookupHex),
        ["globex"] = new(RandomNumberGenerator.GetHexString(64), RandomNumberGenerator.GetHexString(64)),
    };

    private string _serviceRing = Keys.OldHex;

    private string Folder => Path.GetDirectoryName(_database.FilePath);

    private static CancellationToken Token => TestContext.Current.CancellationToken;

    public void Dispose() => _database.Dispose();

    [Fact]
    public async Task KeysRotateAndATenantIsErasedWhileItRuns()
    {
        Uri link = null;
        await Serve(async client =>
        {
            (await Post(client, "globex", "Ann@example.org")).EnsureSuccessStatusCode();
            link = (await Post(client, "acme", "Ann@example.org")).EnsureSuccessStatusCode().Headers.Location;
            Assert.Equal(HttpStatusCode.Conflict, (await Post(client, "acme", " ANN@example.org")).StatusCode);

            _serviceRing = $"{Keys.NewHex},{Keys.OldHex}";
            _tenants["acme"] = new(_serviceRing, Keys.LookupHex);
            await Configure(client, "acme/keys", $$"""{"{{Keys.NewId}}":0,"{{Keys.OldId}}":2}""");
            Assert.Equal($$"""{"{{Keys.NewId}}":0,"{{Keys.OldId}}":1}""", await client.GetStringAsync("keys", Token));
            (await client.PostAsync("acme/keys/reseal", null, Token)).EnsureSuccessStatusCode();
            (await client.PostAsync("keys/reseal", null, Token)).EnsureSuccessStatusCode();

            _serviceRing = Keys.NewHex;
            _tenants["acme"] = new(Keys.NewHex, Keys.LookupHex);
            await Configure(client, "acme/keys", $$"""{"{{Keys.NewId}}":2}""");
            Assert.Contains("Pays late", await client.GetStringAsync("globex/customers?email=ann@example.org", Token));

            _tenants.Remove("globex");
            await Configure(client, "globex/customers?email=ann@example.org", "\"That tenant has no keys.\"");
            Assert.Contains("\"isSound\":true,\"properties", await client.GetStringAsync("acme/keys/verify", Token));
        });
        Assert.True(_database.FilesContain([.. "Ann Lee"u8]));
        Assert.All<byte[]>(
            [[.. "example.org"u8], [.. "Pays late"u8], [.. "masterKey"u8]],
            secret => Assert.False(_database.FilesContain(secret)));
        Assert.Equal(2L, _database.Run("SELECT COUNT(DISTINCT EmailLookup) FROM Customers"));

        // Only a new process reads Data Protection's keys again. New keys under the erased name find nothing.
        _tenants["globex"] = _tenants["acme"] with { LookupKey = Keys.OldHex };
        await Serve(async client =>
        {
            Assert.Contains("Pays late", await client.GetStringAsync(link, Token));
            Assert.Contains("\"unreadableBoxes\":1", await client.GetStringAsync("globex/keys/verify", Token));
        });
    }

    private static Task<HttpResponseMessage> Post(HttpClient client, string tenant, string email) =>
        client.PostAsJsonAsync($"{tenant}/customers", new { name = "Ann Lee", email, note = "Pays late" }, Token);

    private void WriteSettings()
    {
        string path = Path.Join(Folder, "appsettings.json");
        var settings = new { Encryption = new { Ring = _serviceRing, Tenants = _tenants } };
        File.WriteAllText($"{path}.new", JsonSerializer.Serialize(settings));
        File.Move($"{path}.new", path, overwrite: true);
    }

    /// <summary>Changes the settings, and waits for the answer that shows that they have been read.</summary>
    private async Task Configure(HttpClient client, string path, string wanted)
    {
        WriteSettings();
        string answer = null;
        for (int attempt = 0; attempt < 1200 && answer != wanted; attempt++)
        {
            await Task.Delay(100, Token);
            using HttpResponseMessage response = await client.GetAsync(path, Token);
            answer = await response.Content.ReadAsStringAsync(Token);
        }

        Assert.Equal(wanted, answer);
    }

    private async Task Serve(Func<HttpClient, Task> use)
    {
        WriteSettings();
        var start = new ProcessStartInfo(
            Dotnet.Host, [Path.Join(AppContext.BaseDirectory, "EncryptedCustomers.dll"), "--Port", "0"])
        {
            WorkingDirectory = Folder,
            RedirectStandardOutput = true,
            Environment = { ["ConnectionStrings__Customers"] = $"Data Source={_database.FilePath}" },
        };
        using var server = Process.Start(start);
        try
        {
            Match listening = Match.Empty;
            while (!listening.Success)
            {
                string line = await server.StandardOutput.ReadLineAsync(Token).AsTask()
                    .WaitAsync(TimeSpan.FromMinutes(2), Token);
                Assert.NotNull(line);
                listening = Regex.Match(line, @"http://127\.0\.0\.1:\d+");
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

    private sealed record Tenant(string Ring, string LookupKey);
}
