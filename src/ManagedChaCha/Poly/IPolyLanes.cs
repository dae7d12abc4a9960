namespace ManagedChaCha;

/// <summary>A vector of 64-bit words, each a limb of a different number.</summary>
internal unsafe interface IPolyLanes<T>
{
    static abstract T Broadcast(ulong word);

    static abstract T Add(T x, T y);

    static abstract T And(T x, T y);

    static abstract T ShiftLeft(T x, int bits);

    static abstract T ShiftRight(T x, int bits);

    /// <summary>The product of the low 32 bits of x and of y.</summary>
    static abstract T Multiply(T x, T y);

    /// <summary>Takes lanes from x where the mask is all ones, and from y where it is zero.</summary>
    static abstract T Select(T mask, T x, T y);

    /// <summary>Gives every lane the value of lane 0.</summary>
    static abstract T SpreadFirst(T x);

    /// <summary>All ones in the lanes whose block has this bit clear in its number. Lane 0 has block 0.</summary>
    static abstract T BlocksWithout(ulong bit);

    /// <summary>Loads the two halves of one block into each lane, in the order that is cheapest.</summary>
    static abstract void LoadBlocks(out T low, out T high, byte* blocks);

    static abstract ulong Sum(T x);
}
