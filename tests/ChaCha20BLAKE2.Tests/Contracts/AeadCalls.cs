namespace ChaCha20BLAKE2.Tests;

public delegate void AeadCall(
    Span<byte> output, ReadOnlySpan<byte> input, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> ad);

public delegate bool AeadAttempt(
    Span<byte> output, ReadOnlySpan<byte> input, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> ad);

/// <summary>Any AEAD under one key. The owner is the keyed object, where there is one.</summary>
public sealed record AeadCalls(AeadCall Encrypt, AeadCall Decrypt, AeadAttempt TryDecrypt, IDisposable? Owner = null)
    : IDisposable
{
    public void Dispose() => Owner?.Dispose();
}
