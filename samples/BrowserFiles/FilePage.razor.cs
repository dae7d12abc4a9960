using System.Diagnostics;
using System.Security.Cryptography;
using ChaCha20BLAKE2;
using Microsoft.AspNetCore.Components.Forms;
using Microsoft.JSInterop;

namespace BrowserFiles;

public partial class FilePage(IJSRuntime browser)
{
    // The page holds the result in memory, so that nothing is offered until all of the file is checked.
    private const int MaxMiB = 256;
    private const string Extension = ".cb2";

    private IBrowserFile? _file;
    private string _secret = "";
    private bool _usePassphrase;
    private CancellationTokenSource? _job;
    private long _bytesDone;
    private string? _copied;
    private string? _error;
    private Result? _result;

    // A result is offered only beside the file and the key that made it.
    private void ClearOutcome()
    {
        _copied = null;
        _error = null;
        _result = null;
    }

    private void ChooseFile(InputFileChangeEventArgs chosen)
    {
        if (chosen.FileCount == 0)
        {
            DropFile();
            return;
        }

        ClearOutcome();
        _file = chosen.File;
    }

    // Blazor empties the input when the picker opens, so after Cancel it shows no file.
    private void DropFile()
    {
        ClearOutcome();
        _file = null;
        _error = "No file is chosen.";
    }

    private void NewKey()
    {
        ClearOutcome();
        _secret = RandomNumberGenerator.GetHexString(2 * FileSecret.KeySize, lowercase: true);
        _usePassphrase = false;
    }

    private async Task CopyAsync()
    {
        try
        {
            await browser.InvokeVoidAsync("navigator.clipboard.writeText", _secret);
            _copied = "Copied.";
        }
        catch (JSException)
        {
            _copied = "The browser refused. Select the key and copy it.";
        }
    }

    private async Task RunAsync(bool encrypt)
    {
        ClearOutcome();
        using var job = new CancellationTokenSource();
        _job = job;
        _bytesDone = 0;
        try
        {
            _result = await TransformAsync(_file!, encrypt, job.Token);
        }
        catch (OperationCanceledException)
        {
            _error = "Cancelled. There is nothing to save.";
        }
        catch (JSException)
        {
            _error = "The browser could not read the file. If it has changed or moved, choose it again.";
        }
        catch (Exception exception) when (exception is CryptographicException or PlatformNotSupportedException
            or ArgumentException or IOException)
        {
            _error = exception.Message;
        }
        finally
        {
            _job = null;
        }
    }

    private async Task<Result> TransformAsync(IBrowserFile file, bool encrypt, CancellationToken cancel)
    {
        using FileSecret secret = ParseSecret();

        // The browser has one thread. Each read of this stream lets it draw the page and take a click.
        await using Stream input = Open(file, encrypt, cancel);
        using var output = new MemoryStream((int)EncryptedFile.GetCiphertextLength(file.Size));
        var options = new EncryptedFileOptions { Progress = new Progress<long>(ShowProgress) };

        long start = Stopwatch.GetTimestamp();
        long bytes = encrypt
            ? await EncryptedFile.EncryptAsync(input, output, secret, options, cancel)
            : await EncryptedFile.DecryptAsync(input, output, secret, options, cancel);
        double seconds = Stopwatch.GetElapsedTime(start).TotalSeconds;

        output.Position = 0;
        using var contents = new DotNetStreamReference(output);
        return new Result(
            encrypt ? file.Name + Extension : WithoutExtension(file.Name),
            await browser.InvokeAsync<string>("offerDownload", cancel, contents),
            $"{(encrypt ? "Encrypted" : "Decrypted")} {bytes:N0} bytes in {seconds:N1} s.");
    }

    private void ShowProgress(long bytes)
    {
        _bytesDone = bytes;
        StateHasChanged();
    }

    private static Stream Open(IBrowserFile file, bool isPlaintext, CancellationToken cancel)
    {
        long limit = isPlaintext ? MaxMiB << 20 : EncryptedFile.GetCiphertextLength(MaxMiB << 20);
        if (file.Size > limit)
        {
            throw new IOException($"The file is over {MaxMiB} MiB. The chacha20 tool takes any size.");
        }

        if (file.Size == 0 && !isPlaintext)
        {
            throw new IOException("The file is empty, so there is nothing to decrypt.");
        }

        return file.OpenReadStream(limit, cancel);
    }

    private FileSecret ParseSecret()
    {
        string text = _secret.Trim();
        if (_usePassphrase)
        {
            if (text == "")
            {
                throw new ArgumentException("The passphrase is empty.");
            }

            return FileSecret.FromPassphrase(_secret);
        }

        if (text.Length != 2 * FileSecret.KeySize || !text.All(char.IsAsciiHexDigit))
        {
            throw new ArgumentException("A key is 64 hex digits. Paste one from a key file, or press New key.");
        }

        return FileSecret.FromKey(Convert.FromHexString(text));
    }

    private static string WithoutExtension(string name) =>
        name.EndsWith(Extension, StringComparison.OrdinalIgnoreCase) ? name[..^Extension.Length] : name + ".decrypted";

    private sealed record Result(string Name, string Url, string Summary);
}
