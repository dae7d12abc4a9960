using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;
using V = System.Runtime.Intrinsics.Vector128<uint>;

namespace ManagedChaCha;

/// <summary>Portable operations only, so x86, Arm and WebAssembly all run the same source.</summary>
internal readonly unsafe struct ChaChaLanes128 : IChaChaLanes<V>
{
    public static V RowCounters => V.Zero;

    public static V ColumnCounters => Vector128.Create(0u, 1, 2, 3);

    public static V Add(V x, V y) => x + y;

    public static V Xor(V x, V y) => x ^ y;

    // By whole bytes, one shuffle does it.
    [MethodImpl(AggressiveInlining)]
    public static V RotateLeft(V x, byte bits)
    {
        if (bits == 16)
        {
            return Vector128.Shuffle(x.AsUInt16(), Vector128.Create((ushort)1, 0, 3, 2, 5, 4, 7, 6)).AsUInt32();
        }

        if (bits == 8)
        {
            return Vector128.Shuffle(
                x.AsByte(), Vector128.Create((byte)3, 0, 1, 2, 7, 4, 5, 6, 11, 8, 9, 10, 15, 12, 13, 14)).AsUInt32();
        }

        return (x << bits) | (x >>> (32 - bits));
    }

    [MethodImpl(AggressiveInlining)]
    public static void Step(ref V sum, V addend, ref V rotated, byte bits) =>
        rotated = RotateLeft((sum += addend) ^ rotated, bits);

    public static V BroadcastWord(uint word) => Vector128.Create(word);

    public static V FirstWord(uint word) => Vector128.CreateScalar(word);

    public static V EachRow(uint word) => Vector128.CreateScalar(word);

    public static V BroadcastRow(uint* row) => Vector128.Load(row);

    public static V TurnRows1(V x) => Vector128.Shuffle(x, Vector128.Create(1u, 2, 3, 0));

    public static V TurnRows2(V x) => Vector128.Shuffle(x, Vector128.Create(2u, 3, 0, 1));

    public static V TurnRows3(V x) => Vector128.Shuffle(x, Vector128.Create(3u, 0, 1, 2));

    [MethodImpl(AggressiveInlining)]
    public static void Transpose(ref V a, ref V b, ref V c, ref V d)
    {
        TransposeWords(ref a, ref b);
        TransposeWords(ref c, ref d);
        TransposeHalves(ref a, ref c);
        TransposeHalves(ref b, ref d);
    }

    [MethodImpl(AggressiveInlining)]
    public static void XorBlocks(byte* output, byte* input, V a, V b, V c, V d)
    {
        uint* from = (uint*)input, to = (uint*)output;
        (a ^ Vector128.Load(from)).Store(to);
        (b ^ Vector128.Load(from + 4)).Store(to + 4);
        (c ^ Vector128.Load(from + 8)).Store(to + 8);
        (d ^ Vector128.Load(from + 12)).Store(to + 12);
    }

    /// <summary>Swaps the odd words of x with the even words of y.</summary>
    [MethodImpl(AggressiveInlining)]
    private static void TransposeWords(ref V x, ref V y)
    {
        Vector128<ulong> difference = ((x.AsUInt64() >>> 32) ^ y.AsUInt64()) & Vector128.Create(0xFFFFFFFFul);
        x ^= (difference << 32).AsUInt32();
        y ^= difference.AsUInt32();
    }

    /// <summary>Swaps the upper half of x with the lower half of y.</summary>
    [MethodImpl(AggressiveInlining)]
    private static void TransposeHalves(ref V x, ref V y)
    {
        V difference = (TurnRows2(x) ^ y) & Vector128.Create(uint.MaxValue, uint.MaxValue, 0, 0);
        x ^= TurnRows2(difference);
        y ^= difference;
    }
}
