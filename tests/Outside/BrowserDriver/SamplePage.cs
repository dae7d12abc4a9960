using PuppeteerSharp;

namespace BrowserDriver;

/// <summary>The controls of samples/BrowserFiles. A step throws if the page does not show what it should.</summary>
internal sealed class SamplePage(IPage page, string address)
{
    public const int PatienceMilliseconds = 120_000;

    private const string Secret = "document.querySelector('#secret').value";

    private readonly List<string> _errors = [];

    public async Task LoadAsync()
    {
        page.DefaultTimeout = PatienceMilliseconds;
        page.PageError += (_, error) => _errors.Add(error.Message);
        page.Console += (_, line) =>
        {
            // That is where Blazor reports an unhandled exception.
            if (line.Message.Type == ConsoleType.Error)
            {
                _errors.Add(line.Message.Text);
            }
        };
        await page.GoToAsync(address, PatienceMilliseconds);
    }

    /// <summary>Chooses a file, and types a secret over the old one.</summary>
    public async Task FillAsync(string file, string secret = "", bool isPassphrase = false)
    {
        await (await page.WaitForSelectorAsync("#file")).UploadFileAsync(file);
        await page.WaitForSelectorAsync("#encrypt:enabled");
        await page.EvaluateExpressionAsync("document.querySelector('#secret').select()");
        await page.FocusAsync("#secret");
        await page.Keyboard.PressAsync("Backspace");
        await page.Keyboard.SendCharacterAsync(secret);
        if (isPassphrase != await page.QuerySelectorAsync("#use-passphrase:checked") is not null)
        {
            await page.ClickAsync("#use-passphrase");
        }
    }

    public async Task CancelPickerAsync()
    {
        Task<FileChooser> picker = page.WaitForFileChooserAsync();
        await page.ClickAsync("#file");
        await (await picker).CancelAsync();
        await page.WaitForSelectorAsync("#encrypt:disabled");
    }

    /// <summary>The other way in which a browser reports Cancel: as a change to no files.</summary>
    public async Task ChooseNothingAsync()
    {
        await (await page.WaitForSelectorAsync("#file")).UploadFileAsync();
        await page.WaitForSelectorAsync("#encrypt:disabled");
    }

    public async Task<string> MakeKeyAsync()
    {
        string old = await page.EvaluateExpressionAsync<string>(Secret);
        await page.ClickAsync("#new-key");
        await page.WaitForFunctionAsync($"old => {Secret} != old", old);
        return await page.EvaluateExpressionAsync<string>(Secret);
    }

    /// <summary>Presses Copy, and returns what the clipboard then holds.</summary>
    public async Task<string> CopyAsync()
    {
        string[] permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
        await page.Client.SendAsync("Browser.grantPermissions", new { permissions });
        await page.ClickAsync("#copy");
        await ExpectAsync("#copied:not(:empty)", "Copied");
        return await page.EvaluateExpressionAsync<string>("navigator.clipboard.readText()");
    }

    /// <summary>Starts a job, and waits until the page shows that part of it is done.</summary>
    public async Task StartAsync(string button)
    {
        await page.ClickAsync(button);
        await page.WaitForExpressionAsync("document.querySelector('#progress')?.position > 0");
    }

    public Task TypeAsync(string text) => page.TypeAsync("#secret", text);

    public async Task PressAsync(string button, string outcome)
    {
        await page.ClickAsync(button);
        await ExpectAsync("#outcome", outcome);
    }

    public async Task RefuseAsync(string button, string reason)
    {
        await PressAsync(button, reason);
        await ExpectNoOfferAsync();
    }

    public async Task ExpectNoOfferAsync() =>
        Require(await page.QuerySelectorAsync("#save") is null, "The page offers a file that it should not.");

    public async Task ExpectToFitAsync(int width)
    {
        await page.SetViewportAsync(new ViewPortOptions { Width = width, Height = 800 });
        string[] cut = await page.EvaluateExpressionAsync<string[]>("""
            [...document.querySelectorAll('main *')]
                .filter(e => e.getBoundingClientRect().right > innerWidth
                    || e.id == 'secret' && (e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight))
                .map(e => e.id || e.tagName)
            """);
        Require(cut is [], $"At {width} px these are cut off: {string.Join(", ", cut)}.");
    }

    public void ExpectNoUnhandledError() => Require(_errors is [], string.Join('\n', _errors));

    public async Task ExpectAsync(string element, string expected)
    {
        string text = await (await page.WaitForSelectorAsync(element))
            .EvaluateFunctionAsync<string>("e => e.innerText");
        Console.WriteLine($"The page says: {text}");
        Require(text.Contains(expected, StringComparison.Ordinal), $"It should say '{expected}'.");
    }

    /// <summary>Clicks the link, waits for the browser to save <paramref name="name"/>, and moves that file.</summary>
    public async Task SaveAsync(string name, string destination)
    {
        string downloads = Directory.CreateDirectory("downloads").FullName;
        await page.Client.SendAsync(
            "Browser.setDownloadBehavior", new { behavior = "allow", downloadPath = downloads });
        await page.ClickAsync("#save");

        // Chromium downloads under another name, and renames the file when it is whole.
        string saved = Path.Join(downloads, name);
        using var patience = new CancellationTokenSource(PatienceMilliseconds);
        while (Directory.GetFiles(downloads) is not [string only] || only != saved || new FileInfo(saved).Length == 0)
        {
            await Task.Delay(50, patience.Token);
        }

        File.Move(saved, destination);
    }

    public Task ScreenshotAsync(string path) => page.ScreenshotAsync(path);

    private static void Require(bool condition, string otherwise)
    {
        if (!condition)
        {
            throw new InvalidOperationException(otherwise);
        }
    }
}
