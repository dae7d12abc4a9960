using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Security.Cryptography;

namespace ManagedChaCha;

/// <summary>The 16 input words of RFC 8439, section 2.3: constants, key, then counter and nonce.</summary>
/// <remarks>It is written a row at a time, as kernels read it: a load that spans several stores has to wait.</remarks>
[InlineArray(16)]
internal struct ChaChaState
{
    public const int BlockSize = 64;
    public const int CounterWord = 12;

    private uint _word;

    [UnscopedRef]
    private Span<byte> Bytes => MemoryMarshal.AsBytes((Span<uint>)this);

    /// <summary>Sets up the variant that has a nonce of this size: 8, 12 or 24 bytes.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Create(out ChaChaState state, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key, ulong counter)
    {
        CreateKeyed(out state, key);
        if (nonce.Length == XChaCha20.NonceSize)
        {
            state.ExtendKey(nonce);
            nonce = nonce[HChaCha20.NonceSize..];
        }

        ulong high = nonce.Length == ChaCha20.NonceSize ? MemoryMarshal.Read<uint>(nonce) : counter >> 32;
        Vector128.Create((uint)counter | (high << 32), MemoryMarshal.Read<ulong>(nonce[^8..]))
            .AsByte().CopyTo(state.Bytes[48..]);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void CreateKeyed(out ChaChaState state, ReadOnlySpan<byte> key)
    {
        Kernels.RequireLittleEndian();
        Unsafe.SkipInit(out state);
        "expand 32-byte k"u8.CopyTo(state.Bytes);
        key[..16].CopyTo(state.Bytes[16..]);
        key.Slice(16, 16).CopyTo(state.Bytes[32..]);
    }

    /// <summary>Replaces the key by HChaCha20 of it and the first 16 bytes of the nonce.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void ExtendKey(ReadOnlySpan<byte> nonce)
    {
        nonce[..HChaCha20.NonceSize].CopyTo(Bytes[48..]);
        Keystream.ReplaceKeyWithHChaCha(ref this);
    }

    public void CopyKeyTo(Span<byte> key) => Bytes.Slice(16, ChaCha20.KeySize).CopyTo(key);

    /// <summary>Adds to the 64-bit counter. With a 32-bit counter, a carry can only follow the last block.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Advance(ulong blocks)
    {
        ulong counter = (this[CounterWord] | ((ulong)this[CounterWord + 1] << 32)) + blocks;
        this[CounterWord] = (uint)counter;
        this[CounterWord + 1] = (uint)(counter >> 32);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Wipe() => CryptographicOperations.ZeroMemory(Bytes);
}
