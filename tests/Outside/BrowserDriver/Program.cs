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
await page.LoadAsync();

// Files go both ways, and the key that the proof uses is the one that Copy gave.
await page.FillAsync("original.bin");
await page.MakeKeyAsync();
await page.PressAsync("#encrypt", "Encrypted");
await page.ExpectAsync("#keep", "Keep the key");
File.WriteAllText("page.key", await page.CopyAsync());
await page.SaveAsync("original.bin.cb2", "by-page.cb2");
await page.ExpectAsync("#kernels", "ChaCha20 Vector128");
await page.ScreenshotAsync(Path.Join(screenshots, "encrypted.png"));

await page.FillAsync("by-tool.cb2", key);
await page.PressAsync("#decrypt", "Decrypted");
await page.SaveAsync("by-tool", "opened-by-page.bin");

// A result goes when its key does.
await page.FillAsync("passphrase.txt", key);
await page.PressAsync("#encrypt", "Encrypted");
await page.MakeKeyAsync();
await page.ExpectNoOfferAsync();
await page.PressAsync("#encrypt", "Encrypted");
await page.TypeAsync("0");
await page.ExpectNoOfferAsync();

// A long job shows its progress, and takes a click.
foreach ((string file, string button) in new[] { ("large.bin", "#encrypt"), ("large.bin.cb2", "#decrypt") })
{
    await page.FillAsync(file, key);
    await page.StartAsync(button);
    await page.ScreenshotAsync(Path.Join(screenshots, "progress.png"));
    await page.RefuseAsync("#cancel", "Cancelled");
}

await page.CancelPickerAsync();
await page.ExpectAsync("#outcome", "No file is chosen.");
await page.FillAsync("original.bin", key);
await page.ChooseNothingAsync();
await page.ExpectAsync("#outcome", "No file is chosen.");

await page.FillAsync("empty", key);
await page.RefuseAsync("#decrypt", "The file is empty");
await page.PressAsync("#encrypt", "Encrypted 0 bytes");
await page.SaveAsync("empty.cb2", "empty-by-page.cb2");
await page.ExpectToFitAsync(360);
await page.ScreenshotAsync(Path.Join(screenshots, "narrow.png"));
await page.ExpectToFitAsync(800);

File.WriteAllText("removed.txt", "text");
await page.FillAsync("removed.txt", key);
await page.PressAsync("#encrypt", "Encrypted");
File.Delete("removed.txt");
await page.RefuseAsync("#encrypt", "choose it again");

await page.FillAsync("by-tool.cb2", new string('0', 64));
await page.RefuseAsync("#decrypt", "key");

await page.FillAsync("damaged.cb2", key);
await page.RefuseAsync("#decrypt", "damaged");

await page.FillAsync("passphrase.txt", "not a key");
await page.RefuseAsync("#encrypt", "64 hex digits");

await page.FillAsync("original.bin", isPassphrase: true);
await page.RefuseAsync("#encrypt", "The passphrase is empty.");

await page.FillAsync("passphrase.txt", "pässphrase", isPassphrase: true);
await page.RefuseAsync("#encrypt", "a browser cannot run native libraries");

await page.FillAsync("by-passphrase.cb2", File.ReadAllText("passphrase.txt"), isPassphrase: true);
await page.RefuseAsync("#decrypt", "a browser cannot run native libraries");
await page.ScreenshotAsync(Path.Join(screenshots, "passphrase.png"));
page.ExpectNoUnhandledError();
return 0;
