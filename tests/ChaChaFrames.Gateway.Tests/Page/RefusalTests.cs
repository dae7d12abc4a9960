using System.Text.RegularExpressions;

namespace ChaChaFrames.Gateway.Tests;

public sealed class RefusalTests : PageTest
{
    [Fact]
    public async Task EachRefusalHasItsSenderItsCauseAndTheNextStepOnThePageAndInTheLog()
    {
        await OpenAsync("#/refused");
        Frame good = Bench.Readings(1)[0];
        await PublishAsync(25, """{"temperature":21}"""u8.ToArray());
        await PublishAsync(25, Array.Empty<byte>());
        await PublishAsync(25, good.Bytes[..20].ToArray());
        await PublishAsync(7, [good, good]);
        await PublishAsync(8, [good]);
        await ReportAsync(Message.ForValue(49, RegisterValue.FromInteger(1)));
        EditDevices("bts-01", "bts-011");
        await ReportAsync(RelayIs(1));

        (string Sender, string Cause, string Step)[] expected =
        [
            ("25", "not a frame, but other data such as JSON", "Find what sent it"),
            ("25", "it is empty", "Find what sent it"),
            ("25", "cut short", "check the line"),
            ("7", "a replay", "cf_advance(1) or, if it is simulated, run: chacha-frames advance --state DIR"),
            ("8", "the frame names device 7", "--number 7 --past 1 --node"),
            ("7", "its register, 49, is not", "Correct the devices file"),
            ("7", "another device ID", "Correct the devices file"),
        ];
        foreach ((string sender, string cause, string step) in expected)
        {
            string words = $"[^|]*{cause}[^|]*{Regex.Escape(step)}";
            await Tab.ShowsAsync("tbody tr", $"#{sender} 1 ×{words}");
            await Wait.UntilAsync(() => Said.Any(line => Regex.IsMatch(line, $"of device {sender}:{words}")));
        }
    }

    [Fact]
    public async Task ANodeThatSendsOnlyReplaysIsOneRowAndLinksToIt()
    {
        Directory.CreateDirectory(Bench.PathOf("state"));
        using (var counters = new FileCounterStore(Bench.PathOf("state/monitor.counters")))
        {
            counters.Write(FrameDirection.FromNode, [new(7, 4711)]);
        }

        await OpenAsync();
        await PublishAsync(8, "text"u8.ToArray());
        await PublishAsync(7, Bench.Readings(150));
        await Tab.ShowsAsync($"{Row7} .heard", "^Only refused 150 refused$");
        await Tab.Page.ClickAsync($"{Row7} .refused");
        await Tab.ShowsAsync("h1, tbody tr", @"device 7\|bts-01 #7 150 ×[^|]*--past 4711 --node$");
        await Tab.Page.ClickAsync("#to-refusals");
        await Tab.ShowsAsync("tbody :is(th, .times)", @"^bts-01 #7\|150 ×\|bts-02 #8\|1 ×$");
    }

    [Fact]
    public async Task ASelectionAndAHeldClickOutlastRefreshes()
    {
        await OpenAsync("#/refused");
        await PublishAsync(7, "text"u8.ToArray());
        await Tab.ShowsAsync(".times", "^1 ×");
        await Tab.Page.HoverAsync("tbody a");
        await Tab.Page.Mouse.DownAsync();
        await Tab.Page.EvaluateExpressionAsync("getSelection().selectAllChildren(document.querySelector('.remedy'))");

        await PublishAsync(7, "text"u8.ToArray());
        await Tab.ShowsAsync(".times", "^2 ×");
        Assert.StartsWith("Find what sent it", await Tab.AskAsync<string>("String(getSelection())"));
        await Tab.Page.Mouse.UpAsync();
        await Tab.ShowsAsync("h1", "^bts-01$");

        await Tab.GoAsync("#/");
        await Tab.ShowsAsync("tbody th a", "bts-01");
        await Tab.Page.EvaluateExpressionAsync("getSelection().selectAllChildren(document.querySelector('tbody th'))");
        await ReportAsync(Celsius(20));
        await Tab.ShowsAsync($"{Row7} .badge", "Live");
        Assert.Equal("bts-01 #7", await Tab.AskAsync<string>("String(getSelection())"));
    }
}
