using System.Collections.Concurrent;
using System.Text.RegularExpressions;
using PuppeteerSharp;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>One tab of headless Chromium.</summary>
internal sealed class Browser(IBrowserContext context, IPage page) : IAsyncDisposable
{
    private const int Pace = 50;

    public IPage Page => page;

    /// <summary>What the page's script threw.</summary>
    public ConcurrentQueue<string> Faults { get; } = [];

    /// <summary>The text of all that matches and is displayed, between bars.</summary>
    public Task<string> TextAsync(string selector) => page.EvaluateFunctionAsync<string>(
        """
        selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility())
            .map(e => e.textContent.replace(/\s+/g, ' ').trim()).join('|')
        """,
        selector);

    public Task<T> AskAsync<T>(string script) => page.EvaluateExpressionAsync<T>(script);

    public Task HoldsAsync(string condition) =>
        Wait.UntilAsync(() => AskAsync<bool>($"Boolean({condition})"), () => condition, Pace);

    /// <summary>Follows a link within the page.</summary>
    public Task GoAsync(string address) => page.EvaluateFunctionAsync("to => { location = to; }", address);

    public async Task ShowsAsync(string selector, string pattern)
    {
        string text = "";
        await Wait.UntilAsync(
            async () => Regex.IsMatch(text = await TextAsync(selector), pattern),
            () => $"{pattern} in {selector}, which has '{text}'. {string.Join('\n', Faults)}",
            Pace);
    }

    public async Task PressEnterOnAsync(string selector)
    {
        await page.FocusAsync(selector);
        await page.Keyboard.PressAsync("Enter");
    }

    public async ValueTask DisposeAsync()
    {
        await context.CloseAsync();
        Assert.Empty(Faults);
    }
}
