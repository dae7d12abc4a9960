using PuppeteerSharp;

namespace BrowserDriver;

/// <summary>The controls of samples/BrowserFiles. A step throws if the page does not show what it should.</summary>
internal sealed class SamplePage(IPage page, string address)
{
    public const int PatienceMilliseconds = 120_000;

    /// <summary>Loads the page afresh, chooses a file and types a secret.</summary>
    public async Task OpenAsync(string file, string secret = "", bool isPassphrase = false)
    {
        page.DefaultTimeout = PatienceMilliseconds;
        await page.GoToAsync(address, PatienceMilliseconds);
        await (await page.WaitForSelectorAsync("#file")).UploadFileAsync(file);
        await page.WaitForSelectorAsync("#encrypt:enabled");
        await page.TypeAsync("#secret", secret.Trim());
        if (isPassphrase)
        {
            await page.ClickAsync("#use-passphrase");
        }
    }

    public async Task<string> MakeKeyAsync()
    {
        await page.ClickAsync("#new-key");
        return await (await page.WaitForExpressionAsync("document.querySelector('#secret').value"))
            .JsonValueAsync<string>();
    }

    public async Task PressAsync(string button, string outcome)
    {
        await page.ClickAsync(button);
        await ExpectAsync("#outcome", outcome);
    }

    public async Task RefuseAsync(string button, string reason)
    {
        await PressAsync(button, reason);
        if (await page.QuerySelectorAsync("#save") is not null)
        {
            throw new InvalidOperationException("The page offers a file after it should have refused.");
        }
    }

    public async Task ExpectAsync(string element, string expected)
    {
        string text = await (await page.WaitForSelectorAsync(element))
            .EvaluateFunctionAsync<string>("e => e.innerText");
        Console.WriteLine($"The page says: {text}");
        if (!text.Contains(expected, StringComparison.Ordinal))
        {
            throw new InvalidOperationException($"It should say '{expected}'.");
        }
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
}
