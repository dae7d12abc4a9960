using PuppeteerSharp;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>Finding one's way in a fleet of 300.</summary>
public sealed class ListTests : PageTest
{
    private const string Sheet = "document.querySelector('.sheet')";

    [Fact]
    public async Task TheExactNumberComesFirst()
    {
        AddDevices(Workbench.MoreDevices(300).Replace("\"d", "\"2024-"));
        await OpenAsync();
        await Tab.Page.TypeAsync("input", "#123");
        await Tab.ShowsAsync("tbody .number", "^#123$");
        await Tab.GoAsync("#/?search=202");
        await Tab.ShowsAsync("tbody .number", @"^#202\|#100\|#101");
    }

    [Theory]
    [InlineData(1200, $"{Sheet}.scrollTop")]
    [InlineData(360, "scrollY")]
    public async Task BackKeepsThePlaceAndNextStartsAtTheTop(int width, string scrolled)
    {
        AddDevices(Workbench.MoreDevices(300));
        await Tab.Page.SetViewportAsync(new ViewPortOptions { Width = width, Height = 700 });
        await OpenAsync();
        await Tab.Page.FocusAsync("[data-key='140'] a");
        double place = await Tab.AskAsync<double>(scrolled);
        Assert.True(place > 500);
        foreach (string back in (string[])["history.back()", "document.querySelector('.back').click()"])
        {
            await Tab.Page.EvaluateExpressionAsync("document.querySelector('[data-key=\"140\"] a').click()");
            await Tab.ShowsAsync("h1", "^d140$");
            await Tab.Page.EvaluateExpressionAsync(back);
            await Tab.HoldsAsync($"{Sheet} && {scrolled} === {place}");
        }

        await Tab.Page.ClickAsync(".next");
        await Tab.ShowsAsync(".range", "^51–100");
        Assert.Equal(0, await Tab.AskAsync<double>(scrolled));
        await Tab.Page.EvaluateExpressionAsync("history.back()");
        await Tab.ShowsAsync(".range", "^1–50");
    }

    [Fact]
    public async Task ARightToLeftIdLeavesItsNumberWhole()
    {
        EditDevices("bts-01", "محطة");
        await OpenAsync();
        Assert.True(await Tab.AskAsync<bool>("""
            {
                const [id, number] = ['a', '.number'].map(part => document.querySelector(`tbody th ${part}`));
                const boxes = [...number.getClientRects()];
                boxes.length === 1 && boxes[0].left >= id.getBoundingClientRect().right
            }
            """));
    }

    [Fact]
    public async Task TheHeadingsOfTwelveRegistersAndOfTheRowsStayInSight()
    {
        AddDevices(Workbench.MoreDevices(300));
        EditDevices("{ \"id\": 255", string.Concat(Enumerable.Range(10, 7).Select(id =>
            $$"""{ "id": {{id}}, "name": "compressor_pressure_{{id}}", "type": "real" },""")) + "{ \"id\": 255");
        await OpenAsync();
        await Tab.Page.EvaluateExpressionAsync("document.querySelector('tbody').lastChild.lastChild.scrollIntoView()");
        Assert.True(await Tab.AskAsync<bool>($"{Sheet}.scrollLeft > 100"));
        Assert.True(await Tab.AskAsync<bool>("""
            ['thead th:last-child', 'tbody tr:last-child th'].map(cell => document.querySelector(cell)).every(cell => {
                const { x, y, width, height } = cell.getBoundingClientRect();
                return cell.contains(document.elementFromPoint(x + width / 2, y + height / 2));
            })
            """));
    }

    [Fact]
    public async Task ADismissedWarningStaysAwayButANewLossIsShown()
    {
        Broker = Broker with { ClientId = "page", Prefix = "$share/g/frames" };
        await OpenAsync();
        await Tab.ShowsAsync("#warnings li", @"replays are not refused across the group.*\|.*had no session");
        await Tab.Page.ClickAsync("#warnings button");
        await Tab.Page.ClickAsync("#warnings button");
        await Tab.Page.ReloadAsync();
        await Tab.ShowsAsync("#broker, #warnings li", "^Broker connected$");

        await StopMonitorAsync();
        Broker = Broker with { ClientId = "another" };
        await StartMonitorAsync();
        await Tab.ShowsAsync("#warnings li", "^[^|]*had no session[^|]*$");
    }
}
