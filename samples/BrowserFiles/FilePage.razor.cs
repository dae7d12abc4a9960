using System.Diagnostics;
using System.Security.Cryptography;
using ChaCha20BLAKE2;
using Microsoft.AspNetCore.Components.Forms;
using Microsoft.JSInterop;

namespace BrowserFiles;

public partial class FilePage(IJSRuntime browser)
{
    // The page holds the file and its result in memory, so that nothing is offered until all of it is checked.
    private const int MaxMiB = 256;
    private const string Extension = ".cb2";

    private IBrowserFile? _file;
    private string _secret = "";
    private bool _usePassphrase;
    private bool _working;
    private string? _error;
    private Result? _result;

    private void NewKey() =>
        (_secret, _usePassphrase) = (RandomNumberGenerator.GetHexString(2 * FileSecret.KeySize, true), false);

    private async Task RunAsync(bool encrypt)
    {
        (_working, _error, _result) = (true, null, null);
        try
        {
            _result = await TransformAsync(_file!, encrypt);
        }
        catch (Exception exception) when (exception is CryptographicException or PlatformNotSupportedException
            or ArgumentException or IOException or JSException)
        {
            _error = exception.Message;
        }
        finally
        {
            _working = false;
        }
    }

    private async Task<Result> TransformAsync(IBrowserFile file, bool encrypt)
    {
        using FileSecret secret = _usePassphrase ? FileSecret.FromPassphrase(_secret) : ParseKey(_secret.Trim());
        using MemoryStream input = await ReadAsync(file, encrypt);
        using var output = new MemoryStream((int)EncryptedFile.GetCiphertextLength(input.Length));

        long start = Stopwatch.GetTimestamp();
        long bytes = encrypt
            ? await EncryptedFile.EncryptAsync(input, output, secret)
            : await EncryptedFile.DecryptAsync(input, output, secret);
        double seconds = Stopwatch.GetElapsedTime(start).TotalSeconds;

        output.Position = 0;
        using var contents = new DotNetStreamReference(output);
        return new Result(
            encrypt ? file.Name + Extension : WithoutExtension(file.Name),
            await browser.InvokeAsync<string>("offerDownload", contents),
            $"{(encrypt ? "Encrypted" : "Decrypted")} {bytes:N0} bytes at {bytes / seconds / 1e6:N1} MB/s.");
    }

    private static async Task<MemoryStream> ReadAsync(IBrowserFile file, bool isPlaintext)
    {
        long limit = isPlaintext ? MaxMiB << 20 : EncryptedFile.GetCiphertextLength(MaxMiB << 20);
        if (file.Size > limit)
        {
            throw new IOException($"The file is over {MaxMiB} MiB. The chacha20 tool takes any size.");
        }

        byte[] bytes = new byte[file.Size];
        await using Stream source = file.OpenReadStream(limit);
        await source.ReadExactlyAsync(bytes);
        return new MemoryStream(bytes);
    }

    private static FileSecret ParseKey(string digits) =>
        digits.Length == 2 * FileSecret.KeySize && digits.All(char.IsAsciiHexDigit)
            ? FileSecret.FromKey(Convert.FromHexString(digits))
            : throw new ArgumentException("A key is 64 hex digits. Paste one from a key file, or press New key.");

    private static string WithoutExtension(string name) =>
        name.EndsWith(Extension, StringComparison.OrdinalIgnoreCase) ? name[..^Extension.Length] : name + ".decrypted";

    private sealed record Result(string Name, string Url, string Summary);
}
