namespace ChaChaFrames.Gateway.Tests;

/// <summary>What the page says of a read or a write, as the node answers, or does not.</summary>
public sealed class RequestTests : PageTest
{
    private const string Outcomes = $"{Relay} :is(.warning, .request)";
    private const string MayStill = "No answer: set to On[^|]*may still take effect";

    [Fact]
    public async Task AWriteWithoutAnAnswerIsWarnedOfUntilTheNodeAnswersSomethingLater()
    {
        Web = Web with { Timeout = TimeSpan.FromSeconds(0.1) };
        await OpenAsync("#/device/7");
        await Tab.Page.ClickAsync($"{Relay} [value='1']");
        await Tab.ShowsAsync(Outcomes, $"^{MayStill}");
        await Tab.Page.ClickAsync($"{Relay} .read");
        await Tab.ShowsAsync(Outcomes, $@"^{MayStill}.\|No answer: read");

        await StopMonitorAsync();
        await StartMonitorAsync();
        await Tab.Page.ReloadAsync();
        await Tab.ShowsAsync("#broker", "connected");
        await ReportAsync(RelayIs(0));
        await Tab.ShowsAsync($"{Relay} .text, {Outcomes}", $@"^Off\|{MayStill}");

        await NextRequestAsync();
        await ReplyAsync(await NextRequestAsync(), RelayIs(1));
        await Tab.ShowsAsync($"{Relay} .text, {Outcomes}", @"^On\|$");
        Assert.Equal("[]", File.ReadAllText(Bench.PathOf("state/unanswered.json")));
    }

    [Fact]
    public async Task ALateReplyConfirmsAWriteUntilTheNodeReportsOtherwise()
    {
        Web = Web with { Timeout = TimeSpan.FromSeconds(0.1) };
        await OpenAsync("#/device/7");
        await Tab.Page.ClickAsync($"{Relay} [value='1']");
        await Tab.ShowsAsync(Outcomes, $"^{MayStill}");
        await ReplyAsync(await NextRequestAsync());
        await ReportAsync(RelayIs(1), Celsius(20));
        await Tab.ShowsAsync($"{Outcomes}, {Temperature} .text", @"^Confirmed: On.*\|20$");

        await ReportAsync(RelayIs(0));
        await Tab.ShowsAsync($"{Relay} .text, {Outcomes}", @"^Off\|$");
        await ReportAsync(RelayIs(1));
        await Tab.ShowsAsync($"{Relay} .text, {Outcomes}", @"^On\|$");
    }

    [Fact]
    public async Task RequestsToAStoppedNodeKeepTheirOrderAndSayWhatTheyWaitFor()
    {
        await OpenAsync("#/device/7");
        foreach (string card in (string[])[Relay, Temperature, Status])
        {
            await Tab.Page.ClickAsync($"{card} .read");
            await Tab.ShowsAsync($"{card} .request", card == Relay ? "^Pending" : "^Waiting: read, after the earlier");
            await Tab.HoldsAsync("performance.getEntriesByType('resource').some(r => r.name.includes('registers'))");
        }

        OpenedFrame first = await NextRequestAsync();
        await ReplyAsync(first, RelayIs(0));
        OpenedFrame second = await NextRequestAsync();
        await Tab.ShowsAsync($":is({Status}, {Temperature}) .request", @"^Waiting.*\|Pending");
        await ReplyAsync(second, Celsius(20));
        OpenedFrame third = await NextRequestAsync();
        Assert.Equal([5, 0, 255], new[] { first, second, third }.Select(request => (int)request.Message.Register));
    }

    [Fact]
    public async Task ARequestBehindAnotherProgramsIsRefusedInPlainWords()
    {
        Web = Web with { Timeout = TimeSpan.FromSeconds(0.1) };
        await OpenAsync("#/device/7");
        using var set = new FileCounterStore(Bench.PathOf("state/replies-7.counters"));
        await Tab.Page.ClickAsync($"{Relay} [value='1']");
        await Tab.ShowsAsync(
            Outcomes, @"^Not sent \(.*\). Another request to device 7 is still waiting for its reply.$");
    }

    [Fact]
    public async Task SetNeedsAnEditBeforeItErasesAText()
    {
        await OpenAsync("#/device/7");
        await Tab.Page.ClickAsync($"{Status} .primary");
        await Tab.ShowsAsync($"{Status} .request", "^Not sent. Type the new value first");

        await Tab.Page.TypeAsync($"{Status} input", "x");
        await Tab.Page.Keyboard.PressAsync("Backspace");
        await Tab.Page.Keyboard.PressAsync("Enter");
        OpenedFrame write = await NextRequestAsync();
        Assert.Equal((1UL, ""), (write.Counter, write.Message.Value?.AsString()));
    }
}
