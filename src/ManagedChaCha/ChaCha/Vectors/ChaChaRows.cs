using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>
/// The four rows of one block in each 128 bits, so one quarter round works on all four columns, and turning three rows
/// lines up the diagonals. As an inlined local, it lives in registers.
/// </summary>
internal unsafe struct ChaChaRows<TLanes, T>
    where TLanes : struct, IChaChaLanes<T>
    where T : unmanaged
{
    public T A, B, C, D;

    /// <summary>The input of the block that the state names, and of those after it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ChaChaRows(uint* state)
        : this(state, offsets: default)
    {
    }

    /// <summary>The same, with <paramref name="offsets"/> added to the last rows.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public ChaChaRows(uint* state, T offsets)
    {
        A = TLanes.BroadcastRow(state);
        B = TLanes.BroadcastRow(state + 4);
        C = TLanes.BroadcastRow(state + 8);
        D = TLanes.Add(TLanes.BroadcastRow(state + 12), TLanes.Add(offsets, TLanes.RowCounters));
    }

    /// <summary>The keystream of those blocks.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ChaChaRows<TLanes, T> Blocks(uint* state)
    {
        ChaChaRows<TLanes, T> input = new(state), rows = input;
        rows.Permute();
        rows.Add(input);
        return rows;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Permute()
    {
        for (int round = 0; round < 20; round += 2)
        {
            MixColumns();
            MixDiagonals();
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void MixColumns()
    {
        // Row B is ready last, so it stays put and the turns of the others overlap with its work.
        ChaChaWords<TLanes, T>.QuarterRound(ref A, ref B, ref C, ref D);
        A = TLanes.TurnRows3(A);
        D = TLanes.TurnRows2(D);
        C = TLanes.TurnRows1(C);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void MixDiagonals()
    {
        ChaChaWords<TLanes, T>.QuarterRound(ref A, ref B, ref C, ref D);
        A = TLanes.TurnRows1(A);
        D = TLanes.TurnRows2(D);
        C = TLanes.TurnRows3(C);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Add(in ChaChaRows<TLanes, T> x)
    {
        A = TLanes.Add(A, x.A);
        B = TLanes.Add(B, x.B);
        C = TLanes.Add(C, x.C);
        D = TLanes.Add(D, x.D);
    }

    /// <summary>Adds the input of the rounds, which makes the keystream, and XORs that into the buffer.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Finish(byte* buffer, uint* state, T offsets)
    {
        Add(new(state, offsets));
        TLanes.XorBlocks(buffer, buffer, A, B, C, D);
    }
}
