using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static ManagedChaCha.ChaChaLanes256;
using V = System.Runtime.Intrinsics.Vector256<uint>;

namespace ManagedChaCha;

/// <summary>
/// The rounds of <see cref="RowKernel{TLanes, T}"/> on 256 bits, for the shortest inputs and HChaCha20.
/// </summary>
internal static unsafe class TwoBlockKernel
{
    public const int Size = 2 * ChaChaState.BlockSize;

    /// <summary>Writes two blocks of keystream.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Blocks(byte* keystream, uint* state)
    {
        V a0 = BroadcastRow(state), b0 = BroadcastRow(state + 4), c0 = BroadcastRow(state + 8);
        V d0 = BroadcastRow(state + 12) + RowCounters;
        (V a, V b, V c, V d) = (a0, b0, c0, d0);
        RowKernel<ChaChaLanes256, V>.Permute(ref a, ref b, ref c, ref d);
        (a, b, c, d) = (a + a0, b + b0, c + c0, d + d0);
        Avx2.Permute2x128(a, b, 0x20).Store((uint*)keystream);
        Avx2.Permute2x128(c, d, 0x20).Store((uint*)keystream + 8);
        Avx2.Permute2x128(a, b, 0x31).Store((uint*)keystream + 16);
        Avx2.Permute2x128(c, d, 0x31).Store((uint*)keystream + 24);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void ReplaceKeyWithHChaCha(uint* state)
    {
        V a = BroadcastRow(state), b = BroadcastRow(state + 4);
        V c = BroadcastRow(state + 8), d = BroadcastRow(state + 12);
        RowKernel<ChaChaLanes256, V>.Permute(ref a, ref b, ref c, ref d);
        Avx2.Permute2x128(a, d, 0x20).Store(state + 4);
    }
}
