using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace Shared;

/// <summary>The one place where tags are compared.</summary>
internal static class Tags
{
    /// <summary>
    /// Compares in constant time, and wipes the right tag, with which a failed message could be forged.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static unsafe bool MatchAndWipe(Span<byte> expected, ReadOnlySpan<byte> given)
    {
        // FixedTimeEquals is never optimized, and on a whole tag it takes as long as a short message's cipher.
        byte differs = expected.Length == given.Length ? Fold(expected, given) : (byte)1;
        CryptographicOperations.ZeroMemory(expected);
        return CryptographicOperations.FixedTimeEquals(new Span<byte>(&differs, 1), [0]);
    }

    /// <summary>The OR of all bits that differ: 0 when the tags are equal, and otherwise 1.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static byte Fold(ReadOnlySpan<byte> x, ReadOnlySpan<byte> y)
    {
        ulong bits = 0;
        int i = 0;
        for (; i + sizeof(ulong) <= x.Length; i += sizeof(ulong))
        {
            bits |= MemoryMarshal.Read<ulong>(x[i..]) ^ MemoryMarshal.Read<ulong>(y[i..]);
        }

        for (; i < x.Length; i++)
        {
            bits |= (uint)(x[i] ^ y[i]);
        }

        // Only the verdict goes to memory, where a CPU may treat zeros differently from other values.
        return (byte)((bits | (0 - bits)) >> 63);
    }
}
