using System.Text.RegularExpressions;
using PuppeteerSharp;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>The page in Chromium, over the real monitor, mosquitto, gateway and node.</summary>
public sealed class WholeChainTests : IDisposable
{
    private const string Markup = "<img src=x onerror=alert(1)>";
    private const string Relay = "[data-register=relay1]", Status = "[data-register=status]";

    private readonly Workbench _bench = new();

    public void Dispose() => _bench.Dispose();

    [Fact]
    public async Task SomeoneWatchesAStationSwitchesItSeesItGoSilentAndFindsItsChartAfterARestart()
    {
        Workbench.Locate("chromium");
        await Task.WhenAll(_bench.StartBrokerAsync(), _bench.StartLineAsync());
        WriteDevicesFiles();

        // With a client ID, which the page's own requests must not take from the monitor.
        string command = $"monitor --broker {_bench.Url} {Workbench.Files} --client-id page "
            + $"--web {Workbench.FreePort()} --silent-after 2";
        Child monitor = _bench.Tool(command), gateway = _bench.StartGateway();
        await using Browser browser = await Chromium.OpenTabAsync();
        using PageClient page = await PageClient.OfAsync(monitor);

        await LogInAsync(browser, page);
        await PageAndSearchAsync(browser);

        await gateway.SaysAsync("Connected", times: 2);
        Child node = _bench.Tool("node --serial node.tty --devices node.json --state n --number 7 --interval 0.2");
        await browser.ShowsAsync("tbody tr", @"(?s)Live.*\d\d(\.\d)? <i>°C");
        await browser.PressEnterOnAsync("tbody a");
        await browser.ShowsAsync($"{Relay} [aria-pressed=true]", "^Off$");
        await SwitchAsync(browser, node);
        await WriteFieldsAsync(browser);

        await _bench.Request("set relay1 0").ExitsAsync(0);
        await browser.ShowsAsync($"{Relay} :is([aria-pressed=true], .request)", @"^Off\|$");
        await node.TerminateAsync();
        await browser.ShowsAsync(".about .badge", "Silent");
        Assert.DoesNotContain(monitor.Errors, line => line.Contains("Lost the connection"));

        await monitor.TerminateAsync();
        await browser.ShowsAsync("#alarm", "lost the server");
        _bench.Tool($"{command} --timeout 0.5");
        await browser.ShowsAsync("#alarm, #broker", @"^Broker connected\|$");
        await browser.Page.ReloadAsync();
        await browser.ShowsAsync("[data-register=temperature] figcaption", @"^Between [23]\d.* and [23]\d");
        await browser.ShowsAsync($"{Relay} figcaption", "Switched");
        await browser.ShowsAsync($"{Status} .value", $"^{Regex.Escape(Markup)}$");

        await browser.Page.ClickAsync($"{Relay} [value='1']");
        await browser.ShowsAsync($"{Relay} .request", "^No answer: set to On.*may still take effect");
        Assert.Equal("Off|Off", await browser.TextAsync($"{Relay} :is(.value, [aria-pressed=true])"));
        await AssertFitsSmallScreensAsync(browser);

        Frame foreign = Frame.Parse(KnownAnswer.Load("frames.json")[0].Bytes("frame")).Frame;
        await _bench.PublishAsync([foreign]);
        await browser.PressEnterOnAsync("#to-refusals");
        await browser.ShowsAsync("tbody tr", $"{Regex.Escape(Markup)} #7.*a replay");
        await AssertFitsSmallScreensAsync(browser);
    }

    private static async Task LogInAsync(Browser browser, PageClient page)
    {
        await browser.Page.GoToAsync(page.Url.GetLeftPart(UriPartial.Path));
        await browser.ShowsAsync("h1", "needs its token");
        await browser.Page.Keyboard.TypeAsync("wrong\n");
        await browser.ShowsAsync(".request", "refused the last token");
        await browser.Page.EvaluateFunctionAsync("url => { location = url; }", page.Url.ToString());
        await browser.ShowsAsync("#broker", "Broker connected");
        Assert.DoesNotContain(page.Token, await browser.Page.EvaluateExpressionAsync<string>("location.href"));
    }

    private static async Task PageAndSearchAsync(Browser browser)
    {
        await browser.ShowsAsync(".range", "1–50 of 10,000");
        await browser.PressEnterOnAsync(".next");
        await browser.ShowsAsync(".range", "51–100 of 10,000");
        await AssertFitsSmallScreensAsync(browser);
        await browser.Page.TypeAsync("input", "<IMG");
        await browser.ShowsAsync("tbody th a", $"^{Regex.Escape(Markup)}$");
        await browser.ShowsAsync("tbody .badge", "^Never heard$");
    }

    // While the node is frozen it cannot have switched, and the page must not say that it has.
    private static async Task SwitchAsync(Browser browser, Child node)
    {
        node.Signal("STOP");
        await browser.PressEnterOnAsync($"{Relay} [value='1']");
        await browser.ShowsAsync($"{Relay} .request", "^Pending: set to On");
        Assert.Equal("Off|Off", await browser.TextAsync($"{Relay} :is(.value, [aria-pressed=true])"));
        node.Signal("CONT");

        await browser.ShowsAsync($"{Relay} .request", "^Confirmed: On");
        await browser.ShowsAsync($"{Relay} :is(.value, [aria-pressed=true])", @"^On\|On$");
        await browser.ShowsAsync("[data-register=current1] .value", "^6");
        await node.PrintsAsync("\"name\":\"relay1\",\"value\":1");
        Assert.Equal("On", await browser.TextAsync(":focus"));
    }

    private static async Task WriteFieldsAsync(Browser browser)
    {
        const string Voltage = "[data-register=voltage1]";
        await browser.Page.TypeAsync($"{Status} input", $"{Markup}\n");
        await browser.ShowsAsync($"{Status} .value", $"^{Regex.Escape(Markup)}$");
        await browser.Page.TypeAsync($"{Voltage} input", "1,\n");
        await browser.ShowsAsync($"{Voltage} .request", "^Not sent.*such as 21.5");
        await browser.Page.Keyboard.PressAsync("Backspace");
        await browser.Page.Keyboard.PressAsync("Enter");
        await browser.ShowsAsync($"{Voltage} .request", "^Refused by the device: set to 1");
        Assert.Empty(await browser.Page.QuerySelectorAllAsync("main :is(img, i)"));
    }

    private static async Task AssertFitsSmallScreensAsync(Browser browser)
    {
        const string Overflow =
            "Math.max(...[...document.querySelectorAll('html, .sheet')].map(e => e.scrollWidth - e.clientWidth))";
        foreach (int width in (int[])[360, 750])
        {
            await browser.Page.SetViewportAsync(new ViewPortOptions { Width = width, Height = 740 });
            Assert.Equal(0, await browser.Page.EvaluateExpressionAsync<int>(Overflow));
        }

        await browser.Page.SetViewportAsync(new ViewPortOptions { Width = 1200, Height = 900 });
    }

    // Only the server believes that voltage1 can be written, and only the server has the rest of the fleet.
    private void WriteDevicesFiles()
    {
        string text = File.ReadAllText(_bench.PathOf("devices.json")).Replace("bts-01", Markup)
            .Replace("\"temperature\"", "\"temperature\", \"unit\": \"<i>°C\"");
        File.WriteAllText(_bench.PathOf("node.json"), text);
        string others = Workbench.MoreDevices(9998);
        File.WriteAllText(_bench.PathOf("devices.json"), text
            .Replace("\"voltage1\"", "\"voltage1\", \"writable\": true")
            .Replace("{ \"number\": 7", others + "{ \"number\": 7"));
    }
}
