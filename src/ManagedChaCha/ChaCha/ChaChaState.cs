using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace ManagedChaCha;

/// <summary>The 16 input words of RFC 8439, section 2.3: constants, key, then counter and nonce.</summary>
/// <remarks>It is written a row at a time, as kernels read it: a load that spans several stores has to wait.</remarks>
[StructLayout(LayoutKind.Explicit, Size = BlockSize)]
internal unsafe partial struct ChaChaState
{
    public const int BlockSize = 64;
    public const int CounterWord = 12;

    private const int RowSize = 16;

    /// <summary>Words 12 and 13. With a 32-bit counter, a carry can only follow the last block.</summary>
    [FieldOffset(3 * RowSize)]
    public ulong Counter;

    /// <summary>Sets up the variant that has a nonce of this size: 8, 12 or 24 bytes.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Create(out ChaChaState state, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key, ulong counter)
    {
        Debug.Assert(nonce.Length is OriginalChaCha20.NonceSize or ChaCha20.NonceSize or XChaCha20.NonceSize);
        CreateKeyed(out state, key);
        if (nonce.Length == XChaCha20.NonceSize)
        {
            state.ExtendKey(nonce);
        }

        ulong high = nonce.Length == ChaCha20.NonceSize ? MemoryMarshal.Read<uint>(nonce) : counter >> 32;
        state.WriteLastRow((uint)counter | (high << 32), MemoryMarshal.Read<ulong>(nonce[^8..]));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void CreateKeyed(out ChaChaState state, ReadOnlySpan<byte> key)
    {
        Kernels.RequireLittleEndian();
        Unsafe.SkipInit(out state);
        state.WriteRow(0, "expand 32-byte k"u8);
        state.WriteRow(1, key);
        state.WriteRow(2, key[RowSize..]);
    }

    /// <summary>Replaces the key by HChaCha20 of it and the first 16 bytes of the nonce.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void ExtendKey(ReadOnlySpan<byte> nonce)
    {
        WriteRow(3, nonce);
        fixed (ChaChaState* self = &this)
        {
            Keystream.ReplaceKeyWithHChaCha((uint*)self);
        }
    }

    public void CopyKeyTo(Span<byte> key)
    {
        fixed (ChaChaState* self = &this)
        {
            new Span<byte>((byte*)self + RowSize, ChaCha20.KeySize).CopyTo(key);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Wipe()
    {
        fixed (ChaChaState* self = &this)
        {
            StackMemory.Wipe(self, BlockSize);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void WriteRow(int row, ReadOnlySpan<byte> bytes) => Unsafe.CopyBlockUnaligned(
        ref Unsafe.Add(ref Unsafe.As<ChaChaState, byte>(ref this), row * RowSize),
        ref MemoryMarshal.GetReference(bytes[..RowSize]),
        RowSize);

    private partial void WriteLastRow(ulong counter, ulong nonce);
}
