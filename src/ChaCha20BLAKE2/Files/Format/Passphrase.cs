using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using System.Text;

namespace ChaCha20BLAKE2;

/// <summary>A passphrase as typed, in UTF-8, which may be asked for only when it is first needed.</summary>
[SuppressMessage("Usage", "CA2213", Justification = "Disposing the semaphore would strand the calls that wait on it.")]
internal sealed class Passphrase : IFileKey, IDisposable
{
    // The lock is never held while a user types, so Dispose does not wait for that.
    private readonly Lock _gate = new();
    private readonly SemaphoreSlim _turnToAsk = new(1);
    private readonly Func<string>? _ask;
    private Task<PinnedSecret>? _prompt;
    private PinnedSecret? _bytes;
    private bool _disposed;

    public Passphrase(ReadOnlySpan<char> passphrase) => _bytes = Encode(passphrase);

    public Passphrase(Func<string> ask) => _ask = ask;

    public async ValueTask<PinnedSecret> Get(IoMode io)
    {
        // Stretching needs it, and nobody should type in vain.
        Libsodium.EnsureSodiumCoreLoaded();
        await io.Wait(_turnToAsk).ConfigureAwait(false);
        try
        {
            ObjectDisposedException.ThrowIf(Volatile.Read(ref _disposed), typeof(FileSecret));
            return Volatile.Read(ref _bytes) ?? await io.Wait(Prompt(io)).ConfigureAwait(false);
        }
        finally
        {
            _turnToAsk.Release();
        }
    }

    public void Dispose()
    {
        lock (_gate)
        {
            _disposed = true;
            _bytes?.Dispose();
        }
    }

    /// <summary>A prompt outlives a call that is cancelled, and the next call waits for the same one.</summary>
    private Task<PinnedSecret> Prompt(IoMode io)
    {
        if (_prompt is null or { IsFaulted: true } or { IsCanceled: true })
        {
            _prompt = (io with { Token = default }).BlockForLong(() => Keep(Encode(_ask!()))).AsTask();
        }

        return _prompt;
    }

    private PinnedSecret Keep(PinnedSecret answer)
    {
        lock (_gate)
        {
            if (_disposed)
            {
                answer.Dispose();
            }

            return _bytes = answer;
        }
    }

    private static PinnedSecret Encode(ReadOnlySpan<char> passphrase)
    {
        if (passphrase.IsEmpty)
        {
            throw new ArgumentException("The passphrase is empty.", nameof(passphrase));
        }

        for (int at = 0, used; at < passphrase.Length; at += used)
        {
            // .NET cannot normalize U+FFFE, which is a BOM read in the wrong byte order.
            if (Rune.DecodeFromUtf16(passphrase[at..], out Rune rune, out used) != OperationStatus.Done
                || rune.Value == 0xFFFE)
            {
                throw new ArgumentException("The passphrase is not valid Unicode.", nameof(passphrase));
            }
        }

        var bytes = new PinnedSecret(Encoding.UTF8.GetByteCount(passphrase), nameof(FileSecret));
        using SecretLease lease = bytes.Lease();
        Encoding.UTF8.GetBytes(passphrase, lease.Bytes);
        return bytes;
    }
}
