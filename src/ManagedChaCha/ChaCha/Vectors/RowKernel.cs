using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>
/// One block in each 128 bits, for short inputs and tails. The 1, 2 or 4 blocks of four vectors are called a strip.
/// One strip is a serial chain, so up to two more run on the units that it leaves idle.
/// </summary>
internal unsafe struct RowKernel<TLanes, T>
    where TLanes : struct, IChaChaLanes<T>
    where T : unmanaged
{
    private ChaChaRows<TLanes, T> _x, _y, _z;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public RowKernel(uint* state, PassStart start)
    {
        _x = new(state, FirstOffsets(start));
        _y = new(state, Offsets(start, strip: 1));
        _z = new(state, Offsets(start, strip: 2));
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void XorStrips(byte* buffer, int strips, uint* state, PassStart start)
    {
        Debug.Assert(strips is >= 1 and <= 3);
        RowKernel<TLanes, T> rows = new(state, start);
        for (int round = 0; round < 20; round += 2)
        {
            rows.MixColumns(strips);
            rows.MixDiagonals(strips);
        }

        rows.Finish(buffer, strips, state, start);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static T FirstOffsets(PassStart start) =>
        TLanes.Add(TLanes.EachRow(start.Block), TLanes.FirstWord(start.Jump));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void MixColumns(int strips)
    {
        _x.MixColumns();
        if (strips > 1)
        {
            _y.MixColumns();
        }

        if (strips > 2)
        {
            _z.MixColumns();
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void MixDiagonals(int strips)
    {
        _x.MixDiagonals();
        if (strips > 1)
        {
            _y.MixDiagonals();
        }

        if (strips > 2)
        {
            _z.MixDiagonals();
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Finish(byte* buffer, int strips, uint* state, PassStart start)
    {
        _x.Finish(buffer, state, FirstOffsets(start));
        if (strips > 1)
        {
            _y.Finish(buffer + (4 * sizeof(T)), state, Offsets(start, strip: 1));
        }

        if (strips > 2)
        {
            _z.Finish(buffer + (8 * sizeof(T)), state, Offsets(start, strip: 2));
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static T Offsets(PassStart start, uint strip) =>
        TLanes.EachRow(start.Block + (strip * (uint)sizeof(T) / 16));
}
