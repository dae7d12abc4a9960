using ChaChaFrames.Gateway.Tests;
using PuppeteerSharp;

[assembly: AssemblyFixture(typeof(Chromium))]

namespace ChaChaFrames.Gateway.Tests;

/// <summary>One headless Chromium for all tests, started by the first that needs it.</summary>
public sealed class Chromium : IAsyncDisposable
{
    private static readonly string[] Offline =
    [
        "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
        "--disable-component-update", "--disable-sync", "--no-proxy-server", "--lang=en-US",
    ];

    private readonly Lazy<Task<IBrowser>> _process = new(() => Puppeteer.LaunchAsync(new LaunchOptions
    {
        ExecutablePath = Workbench.Locate("chromium"),

        // Chromium refuses to start as root with its sandbox on.
        Args = Environment.IsPrivilegedProcess ? [.. Offline, "--no-sandbox"] : Offline,

        // The certificate of the tests' proxy is their own.
        AcceptInsecureCerts = true,
        Timeout = (int)Wait.Patience.TotalMilliseconds,
        DefaultViewport = new ViewPortOptions { Width = 1200, Height = 900 },
    }));

    public async ValueTask DisposeAsync()
    {
        if (_process is { IsValueCreated: true, Value.IsCompletedSuccessfully: true })
        {
            await (await _process.Value).DisposeAsync();
        }
    }

    /// <summary>A tab with storage of its own. It skips the test where Chromium is missing.</summary>
    internal static async Task<Browser> OpenTabAsync()
    {
        Workbench.Locate("chromium");
        Chromium shared = await TestContext.Current.GetFixture<Chromium>();
        IBrowserContext context = await (await shared._process.Value).CreateBrowserContextAsync();
        var tab = new Browser(context, await context.NewPageAsync());
        tab.Page.DefaultTimeout = (int)Wait.Patience.TotalMilliseconds;
        tab.Page.PageError += (_, error) => tab.Faults.Enqueue(error.Message);

        // The page polls four times as often, so that tests wait less, and it is patient with a busy machine.
        await tab.Page.EvaluateExpressionOnNewDocumentAsync("""
            {
                const wait = setTimeout, limit = AbortSignal.timeout;
                setTimeout = (work, time) => wait(work, time / 4);
                AbortSignal.timeout = time => limit(15 * time);
            }
            """);
        return tab;
    }
}
