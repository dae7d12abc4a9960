using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static ManagedChaCha.Blake2Constants;
using V = System.Runtime.Intrinsics.Vector256<ulong>;

namespace ManagedChaCha;

/// <summary>
/// The compression function for one message on AVX2. Four vectors hold the four rows of the working state, so one G
/// works on all four columns, and turning three rows lines up the diagonals.
/// </summary>
internal static unsafe class Blake2RowKernel
{
    // Word j takes the value of word j + 1, j + 2 or j + 3.
    private const byte Turn1 = 0b00_11_10_01, Turn2 = 0b01_00_11_10, Turn3 = 0b10_01_00_11;

    /// <inheritdoc cref="Blake2ScalarKernel.Compress"/>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Compress(ulong* chain, byte* block, ulong count, bool last)
    {
        V a = Vector256.Load(chain), b = Vector256.Load(chain + 4);
        V c = Vector256.Create(IV0, IV1, IV2, IV3), d = Vector256.Create(IV4 ^ count, IV5, last ? ~IV6 : IV6, IV7);
        ulong* m = (ulong*)block;
        fixed (byte* schedule = Schedule)
        {
            for (byte* s = schedule; s < schedule + Schedule.Length; s += 16)
            {
                HalfOfG(ref a, ref b, ref c, ref d, Gather(m + s[0], m + s[2], m + s[4], m + s[6]), 32, 24);
                HalfOfG(ref a, ref b, ref c, ref d, Gather(m + s[1], m + s[3], m + s[5], m + s[7]), 16, 63);

                // Row b is ready last, so it stays put. The fourth diagonal is then in the first lane.
                (a, c, d) = (Avx2.Permute4x64(a, Turn3), Avx2.Permute4x64(c, Turn1), Avx2.Permute4x64(d, Turn2));
                HalfOfG(ref a, ref b, ref c, ref d, Gather(m + s[14], m + s[8], m + s[10], m + s[12]), 32, 24);
                HalfOfG(ref a, ref b, ref c, ref d, Gather(m + s[15], m + s[9], m + s[11], m + s[13]), 16, 63);
                (a, c, d) = (Avx2.Permute4x64(a, Turn1), Avx2.Permute4x64(c, Turn3), Avx2.Permute4x64(d, Turn2));
            }
        }

        (a ^ c ^ Vector256.Load(chain)).Store(chain);
        (b ^ d ^ Vector256.Load(chain + 4)).Store(chain + 4);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void HalfOfG(ref V a, ref V b, ref V c, ref V d, V words, byte firstBits, byte secondBits)
    {
        a = a + words + b;
        d = Blake2Lanes256.RotateRight(d ^ a, firstBits);
        c += d;
        b = Blake2Lanes256.RotateRight(b ^ c, secondBits);
    }

    /// <summary>A broadcast from memory is only a load, and a blend runs on any vector unit.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static V Gather(ulong* w, ulong* x, ulong* y, ulong* z) => Avx2.Blend(
        Avx2.Blend(Avx2.BroadcastScalarToVector256(w).AsUInt32(), Avx2.BroadcastScalarToVector256(x).AsUInt32(), 0x0C),
        Avx2.Blend(Avx2.BroadcastScalarToVector256(y).AsUInt32(), Avx2.BroadcastScalarToVector256(z).AsUInt32(), 0xC0),
        0xF0).AsUInt64();
}
