using System.Diagnostics.CodeAnalysis;

namespace ChaCha20BLAKE2;

/// <summary>A file of identities that is itself encrypted under a passphrase. It is opened once at most.</summary>
[SuppressMessage("Usage", "CA2213", Justification = "Disposing the semaphore would strand the calls that wait on it.")]
internal sealed class ProtectedIdentities(byte[] file, Func<string> askPassphrase) : ILockedKeys, IDisposable
{
    // It is the user's own file, so it may cost as much as age allows.
    private static readonly EncryptedFileOptions Options =
        new() { MaxDegreeOfParallelism = 1, MaxScryptWorkFactor = ScryptKey.MaxWorkFactor };

    private readonly FileSecret _passphrase = FileSecret.FromPrompt(askPassphrase);
    private readonly SemaphoreSlim _turn = new(1);
    private readonly Lock _gate = new();
    private FileSecret? _identities;
    private EncryptedFileException? _refusal;
    private bool _disposed;

    /// <summary>The text in a file's bytes: UTF-8, or what a BOM names.</summary>
    public static string TextOf(byte[] bytes, int length) =>
        new StreamReader(new MemoryStream(bytes, 0, length)).ReadToEnd();

    public async ValueTask<IFileKey[]> Open(IoMode io)
    {
        await io.Wait(_turn).ConfigureAwait(false);
        try
        {
            if (_identities is null && _refusal is null)
            {
                await Decrypt(io).ConfigureAwait(false);
            }

            if (_refusal is not null)
            {
                throw _refusal;
            }

            return _identities!.Keys;
        }
        finally
        {
            _turn.Release();
        }
    }

    public void Dispose()
    {
        lock (_gate)
        {
            _disposed = true;
            _passphrase.Dispose();
            _identities?.Dispose();
        }
    }

    private async ValueTask Decrypt(IoMode io)
    {
        using var text = new PinnedArray(file.Length);
        try
        {
            long length = await StreamOperations
                .Decrypt(new MemoryStream(file), new MemoryStream(text.Bytes), _passphrase, Options, io)
                .ConfigureAwait(false);
            Keep(FileSecret.FromIdentities(TextOf(text.Bytes, (int)length)));
        }
        catch (Exception exception) when (exception is EncryptedFileException or FormatException)
        {
            _refusal = new EncryptedFileException(
                EncryptedFileError.WrongSecretOrContext, $"The protected identity does not open. {exception.Message}");
        }
    }

    private void Keep(FileSecret identities)
    {
        lock (_gate)
        {
            _identities = identities;
            _passphrase.Dispose();
            if (_disposed)
            {
                identities.Dispose();
            }
        }
    }
}
