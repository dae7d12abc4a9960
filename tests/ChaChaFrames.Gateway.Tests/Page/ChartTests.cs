using System.Globalization;
using PuppeteerSharp;

namespace ChaChaFrames.Gateway.Tests;

public sealed class ChartTests : PageTest
{
    private const string Caption = $"{Temperature} figcaption";

    [Fact]
    public async Task ATapReadsAPointWithTheDigitsThatItsRangeNeeds()
    {
        DateTimeOffset time = Clock.GetUtcNow();
        Record([(time, 1013.2f), (time, 1013.3f)]);
        await Tab.Page.SetViewportAsync(new ViewPortOptions { Width = 400, Height = 900, HasTouch = true });
        await OpenAsync("#/device/7");
        await Tab.ShowsAsync(Caption, "^Between 1013.2 and 1013.3$");
        await Tab.Page.TapAsync($"{Temperature} svg");
        await Tab.ShowsAsync(Caption, "mean 1013.25, 1013.2 to 1013.3$");

        await ReportAsync(RelayIs(1));
        await Tab.ShowsAsync($"{Relay} .text, {Caption}", @"^On\|.*mean 1013.25");
    }

    // In Berlin the clocks go forward on 29 March 2026, and back on 25 October, both at 01:00 UTC.
    [Theory]
    [InlineData("2026-03-29T13:30Z", -1)]
    [InlineData("2026-10-25T13:30Z", 1)]
    public async Task TheDayAndTheWeekHaveRoundLocalTimesAcrossAChangeOfSummerTime(string end, int extraHours)
    {
        var now = DateTimeOffset.Parse(end, CultureInfo.InvariantCulture);
        Clock.WallOffset = now - Clock.GetUtcNow();
        Record(Enumerable.Range(0, 7 * 144).Select(i => (now.AddMinutes(-10 * i), (float)(i % 7))));
        await Tab.Page.EmulateTimezoneAsync("Europe/Berlin");
        await Tab.Page.SetViewportAsync(new ViewPortOptions { Width = 670, Height = 900 });
        await OpenAsync("#/device/7");

        (string[] labels, double[] gaps) = await TicksAsync("day");
        Assert.Contains("18:00 21:00 00:00 03:00 06:00 09:00 12:00", string.Join(' ', labels));
        Assert.Equal(3 + extraHours, 3 * gaps[Array.IndexOf(labels, "00:00")] / gaps[0], tolerance: 0.01);

        // Two days later, so that the day of the change has both its midnights.
        Clock.WallOffset += TimeSpan.FromDays(2);
        (labels, gaps) = await TicksAsync("week");
        string day = now.ToString("MMM d", CultureInfo.InvariantCulture);
        Assert.Equal(labels.Distinct(), labels);
        Assert.Equal(24 + extraHours, 24 * gaps[Array.IndexOf(labels, day)] / gaps[0], tolerance: 0.01);
    }

    private async Task<(string[] Labels, double[] Gaps)> TicksAsync(string period)
    {
        const string Ticks = $"{Temperature} [text-anchor=middle]";
        await Tab.Page.ClickAsync($".periods [value={period}]");
        await Tab.HoldsAsync($"document.querySelector('{Temperature} figure').ariaLabel?.includes('last {period}')");
        double[] places =
            await Tab.AskAsync<double[]>($"[...document.querySelectorAll('{Ticks}')].map(t => +t.getAttribute('x'))");
        return ((await Tab.TextAsync(Ticks)).Split('|'), [.. places.Skip(1).Zip(places, (next, x) => next - x)]);
    }
}
