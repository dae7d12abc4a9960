namespace ManagedChaCha;

/// <summary>The key derivation inside XChaCha20: a subkey from a key and a 16-byte nonce.</summary>
public static class HChaCha20
{
    /// <summary>The size of a key, and of a subkey, in bytes.</summary>
    public const int KeySize = 32;

    /// <summary>The size of a nonce in bytes.</summary>
    public const int NonceSize = 16;

    /// <summary>Derives the subkey, which may replace the key in place.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong.</exception>
    public static void DeriveKey(Span<byte> subkey, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key)
    {
        Require.Size(subkey, KeySize);
        Require.Size(nonce, NonceSize);
        Require.Size(key, KeySize);
        Require.InPlaceOrApart(subkey, nonce);
        Require.InPlaceOrApart(subkey, key);

        ChaChaState.CreateKeyed(out ChaChaState state, key);
        state.ExtendKey(nonce);
        state.CopyKeyTo(subkey);
        state.Wipe();
        StackMemory.WipeSpills();
    }
}
