using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;
using V = System.Runtime.Intrinsics.Vector128<ulong>;

namespace ManagedChaCha;

/// <summary>Portable operations only, so x86, Arm and WebAssembly all run the same source.</summary>
internal readonly unsafe struct Blake2Lanes128 : IBlake2Lanes<V>
{
    public static V Broadcast(ulong word) => Vector128.Create(word);

    public static V Add(V x, V y) => x + y;

    public static V Xor(V x, V y) => x ^ y;

    [MethodImpl(AggressiveInlining)]
    public static V XorRotate(V x, V y, byte bits) => RotateRight(x ^ y, bits);

    // By whole bytes, one shuffle does it.
    [MethodImpl(AggressiveInlining)]
    private static V RotateRight(V x, byte bits)
    {
        if (bits == 32)
        {
            return Vector128.Shuffle(x.AsUInt32(), Vector128.Create(1u, 0, 3, 2)).AsUInt64();
        }

        if (bits == 24)
        {
            return Vector128.Shuffle(
                x.AsByte(), Vector128.Create((byte)3, 4, 5, 6, 7, 0, 1, 2, 11, 12, 13, 14, 15, 8, 9, 10)).AsUInt64();
        }

        if (bits == 16)
        {
            return Vector128.Shuffle(x.AsUInt16(), Vector128.Create((ushort)1, 2, 3, 0, 5, 6, 7, 4)).AsUInt64();
        }

        return (x >>> 63) | (x + x);
    }

    [MethodImpl(AggressiveInlining)]
    public static void Transpose(V* words, byte* first, nint stride)
    {
        words[0] = Vector128.Create(Word(first), Word(first + stride));
        words[1] = Vector128.Create(Word(first + 8), Word(first + stride + 8));
    }

    private static ulong Word(byte* address) => Unsafe.ReadUnaligned<ulong>(address);
}
