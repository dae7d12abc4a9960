using MQTTnet.Formatter;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>The page says what is known of a device, and no more.</summary>
public sealed class PresenceTests : PageTest
{
    private const string Heard = $"{Row7} .heard", Readings = $"{Row7} .reading";

    [Fact]
    public async Task AValueThatIsNoLongerSentShowsItsAge()
    {
        await OpenAsync();
        await ReportAsync(Celsius(21.5f), RelayIs(1));
        await Tab.ShowsAsync(Readings, @"^21.5\|–\|–\|On\|");
        Clock.Advance(272);
        await Tab.ShowsAsync(Heard, "^Silent 4 min ago");

        await ReportAsync(Celsius(22));
        await Tab.ShowsAsync($"{Heard}, {Readings}", @"^Live just now.*\|22\|–\|–\|On 4 min ago\|");
        await Tab.GoAsync("#/device/7");
        await Tab.ShowsAsync(".card.old :is(h2, time)", @"^relay1\|4 min ago$");
    }

    [Theory]
    [InlineData(MqttProtocolVersion.V500)]
    [InlineData(MqttProtocolVersion.V311)]
    public async Task QueuedReadingsAreOfUnknownAgeAndMakeNoDeviceLive(MqttProtocolVersion version)
    {
        Broker = Broker with { ClientId = "page", Version = version };
        await OpenAsync();
        await StopMonitorAsync();

        // Several times what mosquitto has in flight.
        await ReportAsync([.. Enumerable.Range(1, 90).Select(i => Celsius(i))]);
        await StartMonitorAsync();
        await Tab.ShowsAsync($"#broker, {Heard}, {Readings}", @"connected\|Unknown age unknown.*\|90 age unknown\|");

        await StopMonitorAsync();
        await Tab.ShowsAsync("#broker", "Server lost");
        await StartMonitorAsync();
        await Tab.GoAsync("#/device/7");
        await Tab.ShowsAsync(
            $"#broker, {Temperature} :is(time, .text, figcaption)", @"connected\|age unknown\|90\|No readings");
        Clock.Advance(1);
        await ReportAsync(Celsius(20));
        await Tab.ShowsAsync($".about .badge, {Temperature} time", @"^Live\|just now$");
    }

    [Fact]
    public async Task AMonitorWhoseOutputIsNotReadSaysThatItIsStuck()
    {
        await OpenAsync();
        OutputIsRead.Reset();
        await ReportAsync(RelayIs(1));
        await Tab.ShowsAsync(Heard, "^Live");
        Clock.Advance(6);
        await Tab.ShowsAsync("#broker, #alarm", @"^Monitor stuck\|.*nothing reads its output");
        Clock.Advance(600);
        await Tab.ShowsAsync(Heard, "^Unknown 10 min ago");

        OutputIsRead.Set();
        await Tab.ShowsAsync($"#broker, {Heard}", @"^Broker connected\|Unknown 10 min ago");
        await ReportAsync(RelayIs(0));
        await Tab.ShowsAsync(Heard, "^Live just now");
    }

    [Fact]
    public async Task WhatTheBrokerHeldBackFromAStuckMonitorIsOfUnknownAge()
    {
        Broker = Broker with { Version = MqttProtocolVersion.V311 };
        await OpenAsync();
        OutputIsRead.Reset();
        await ReportAsync([.. Enumerable.Range(1, 90).Select(i => Celsius(i))]);
        await Tab.ShowsAsync(Heard, "^Live");
        Clock.Advance(600);
        await Tab.ShowsAsync("#broker", "stuck");
        OutputIsRead.Set();
        await Tab.ShowsAsync($"{Heard}, {Readings}", @"^Unknown age unknown.*\|90 age unknown\|");
    }

    [Fact]
    public async Task WithoutTheBrokerNoDeviceIsLiveOrSilent()
    {
        await OpenAsync();
        await ReportAsync(RelayIs(1));
        await Tab.ShowsAsync($"{Heard}, .on.current", @"^Live.*\|On$");
        Mosquitto.Kill();
        await Tab.ShowsAsync($"#broker, {Heard}, .on.current", @"^Broker down\|Unknown just now[^|]*$");

        Clock.Advance(600);
        await StartBrokerAsync();
        await Tab.ShowsAsync($"#broker, {Heard}", @"^Broker connected\|Unknown 10 min ago");
        await Tab.Page.ClickAsync(".filters [value=unknown]");
        await Tab.ShowsAsync("[aria-pressed=true], tbody th a", @"^Unknown 1\|bts-01$");
        Clock.Advance(61);
        await Tab.ShowsAsync(".filters [value=silent], .empty", @"^Silent 1\|No device matches");
    }

    [Fact]
    public async Task WithoutTheServerNoFilterOrPeriodIsMarkedOverAnothersData()
    {
        Record([(Clock.GetUtcNow(), 20)]);
        await OpenAsync();
        await ReportAsync(RelayIs(1));
        await Tab.ShowsAsync(Heard, "^Live");
        await StopMonitorAsync();
        await Tab.ShowsAsync($"#broker, {Heard}", @"^Server lost\|Unknown \d+ s ago");
        await Tab.Page.ClickAsync(".filters [value=silent]");
        await Tab.ShowsAsync("[aria-pressed=true], tbody tr, .empty", @"^Silent\|This is not known");

        await StartMonitorAsync();
        await Tab.GoAsync("#/device/7");
        await Tab.ShowsAsync($"{Temperature} figcaption", "^20 in every reading");
        await StopMonitorAsync();
        await Tab.Page.ClickAsync(".periods [value=week]");
        await Tab.ShowsAsync(
            $".periods [aria-pressed=true], {Temperature} :is(svg, figcaption)", @"^Week\|This is not known");
    }

    [Fact]
    public async Task SilenceIsMeasuredOnAClockThatCannotBeSet()
    {
        await OpenAsync();
        await ReportAsync(RelayIs(1));
        await Tab.ShowsAsync(Heard, "^Live");
        Clock.WallOffset = TimeSpan.FromDays(8);
        Clock.Advance(30);
        await Tab.ShowsAsync(Heard, "^Live 30 s ago");
        Clock.WallOffset = TimeSpan.FromHours(-1);
        Clock.Advance(31);
        await Tab.ShowsAsync(Heard, "^Silent 1 min ago");

        await StopMonitorAsync();
        await StartMonitorAsync();
        await Tab.ShowsAsync($"#broker, {Heard}", @"connected\|Unknown age unknown");
    }
}
