// Serves the published browser sample on loopback and uses it in headless Chromium, as a person would.
// .ci/proofs/browser makes the files in the current folder that it reads, and checks the ones that it saves.
using BrowserDriver;
using PuppeteerSharp;

if (args is not [string site, string chromium, string screenshots])
{
    Console.Error.WriteLine("Usage: BrowserDriver SITE CHROMIUM SCREENSHOT-FOLDER");
    return 2;
}

WebApplicationBuilder builder = WebApplication.CreateSlimBuilder(new WebApplicationOptions { WebRootPath = site });
builder.Logging.ClearProviders();
await using WebApplication server = builder.Build();
server.Urls.Add("http://127.0.0.1:0");
server.UseFileServer();
await server.StartAsync();

string[] offline =
[
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
];
await using IBrowser browser = await Puppeteer.LaunchAsync(new LaunchOptions
{
    ExecutablePath = chromium,
    // Chromium refuses to start as root with its sandbox on.
    Args = Environment.IsPrivilegedProcess ? [.. offline, "--no-sandbox"] : offline,
    Timeout = SamplePage.PatienceMilliseconds,
});
var page = new SamplePage(await browser.NewPageAsync(), server.Urls.Single());
string key = File.ReadAllText("tool.key");

await page.OpenAsync("original.bin");
File.WriteAllText("page.key", await page.MakeKeyAsync());
await page.PressAsync("#encrypt", "Encrypted");
await page.SaveAsync("original.bin.cb2", "by-page.cb2");
await page.ExpectAsync("#kernels", "ChaCha20 Vector128");
await page.ScreenshotAsync(Path.Join(screenshots, "encrypted.png"));

await page.OpenAsync("by-tool.cb2", key);
await page.PressAsync("#decrypt", "Decrypted");
await page.SaveAsync("by-tool", "opened-by-page.bin");

await page.OpenAsync("by-tool.cb2", new string('0', 64));
await page.RefuseAsync("#decrypt", "key");

await page.OpenAsync("damaged.cb2", key);
await page.RefuseAsync("#decrypt", "damaged");

await page.OpenAsync("passphrase.txt", "not a key");
await page.RefuseAsync("#encrypt", "64 hex digits");

await page.OpenAsync("passphrase.txt", "pässphrase", isPassphrase: true);
await page.RefuseAsync("#encrypt", "a browser cannot run native libraries");

await page.OpenAsync("by-passphrase.cb2", File.ReadAllText("passphrase.txt"), isPassphrase: true);
await page.RefuseAsync("#decrypt", "a browser cannot run native libraries");
await page.ScreenshotAsync(Path.Join(screenshots, "passphrase.png"));
return 0;
