using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaChaFrames;

/// <summary>What a node and the server both know of one device. It keeps its own copy of the key.</summary>
public sealed class Device : IDisposable
{
    /// <summary>The length of a key in bytes.</summary>
    public const int KeySize = IetfChaCha20Poly1305.KeySize;

    // Pinned, so that the collector leaves no copy that Dispose cannot wipe.
    private readonly byte[] _key = GC.AllocateArray<byte>(KeySize, pinned: true);
    private readonly byte[] _idBytes;
    private int _disposed;

    /// <summary>Describes a device.</summary>
    /// <param name="number">Sent in the clear, to tell a receiver which key to use.</param>
    /// <param name="id">Sent encrypted in every frame, and checked by the receiver.</param>
    /// <param name="key">32 random bytes that no other device has.</param>
    /// <param name="registers">The device's registers.</param>
    /// <exception cref="ArgumentOutOfRangeException">The key has another length.</exception>
    public Device(uint number, string id, ReadOnlySpan<byte> key, RegisterMap registers)
    {
        ArgumentNullException.ThrowIfNull(id);
        ArgumentOutOfRangeException.ThrowIfNotEqual(key.Length, KeySize, nameof(key));
        ArgumentNullException.ThrowIfNull(registers);
        Number = number;
        Id = id;
        Registers = registers;
        _idBytes = RegisterValue.StrictUtf8.GetBytes(id);
        key.CopyTo(_key);
    }

    /// <summary>The number that frames carry in the clear.</summary>
    public uint Number { get; }

    /// <summary>The ID that frames carry encrypted.</summary>
    public string Id { get; }

    /// <summary>The device's registers.</summary>
    public RegisterMap Registers { get; }

    internal ReadOnlySpan<byte> IdBytes => _idBytes;

    /// <summary>Wipes the key. Sealing or opening for this device then throws.</summary>
    public void Dispose()
    {
        Interlocked.Exchange(ref _disposed, 1);
        CryptographicOperations.ZeroMemory(_key);
    }

    internal void Encrypt(
        Span<byte> ciphertext, ReadOnlySpan<byte> plaintext, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> associated)
    {
        IetfChaCha20Poly1305.Encrypt(ciphertext, plaintext, nonce, _key, associated);
        ThrowIfKeyWasWiped();
    }

    internal bool TryDecrypt(
        Span<byte> plaintext, ReadOnlySpan<byte> ciphertext, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> associated)
    {
        bool authentic = IetfChaCha20Poly1305.TryDecrypt(plaintext, ciphertext, nonce, _key, associated);
        ThrowIfKeyWasWiped();
        return authentic;
    }

    // Asked after the key was read: Dispose raises the flag before it wipes, so no result under a wiped key gets out.
    private void ThrowIfKeyWasWiped()
    {
        Volatile.ReadBarrier();
        ObjectDisposedException.ThrowIf(Volatile.Read(ref _disposed) != 0, this);
    }
}
