namespace ManagedChaCha;

/// <summary>A vector of 64-bit words, each a limb of a different number.</summary>
/// <remarks>Each inlined call costs locals, and .NET 8 stops inlining at 512. So some do several steps.</remarks>
internal unsafe interface IPolyLanes<T>
    where T : unmanaged
{
    /// <summary>Lane i holds i.</summary>
    static abstract T LaneNumbers { get; }

    /// <summary>Which block <see cref="LoadBlocks"/> gives to each lane. Lane 0 has block 0.</summary>
    static abstract T BlockNumbers { get; }

    static abstract T Broadcast(ulong word);

    static abstract T Add(T x, T y);

    static abstract T And(T x, T y);

    static abstract T ShiftLeft(T x, int bits);

    static abstract T ShiftRight(T x, int bits);

    static abstract T Times5(T x);

    /// <summary>Moves all but the low 26 bits of one limb into the next.</summary>
    static abstract void Carry(ref T from, ref T to);

    /// <summary>Adds to sum i the product of the low 32 bits of x and of y[i].</summary>
    static abstract void AddMultiple(ref T s0, ref T s1, ref T s2, ref T s3, ref T s4, T x, T* y);

    /// <summary>The sum of five products of the low 32 bits.</summary>
    static abstract T Dot(T x0, T y0, T x1, T y1, T x2, T y2, T x3, T y3, T x4, T y4);

    /// <summary>The product of the low 32 bits of each lane of x and of the one word at y.</summary>
    /// <remarks>
    /// The word must be broadcast as 32 bits. .NET 10's JIT folds a 64-bit broadcast into the multiplication, encodes
    /// it wrongly, and gives wrong products.
    /// </remarks>
    static abstract T Multiply(T x, ulong* y);

    /// <summary>Takes lanes from x where the mask is all ones, and from y where it is zero.</summary>
    static abstract T Select(T mask, T x, T y);

    /// <summary>Gives every lane the value of lane 0.</summary>
    static abstract T SpreadFirst(T x);

    /// <summary>All ones in the lanes that are zero.</summary>
    static abstract T IsZero(T x);

    /// <summary>Loads the two halves of one block into each lane, in the order that is cheapest.</summary>
    static abstract void LoadBlocks(out T low, out T high, byte* blocks);

    static abstract ulong Sum(T x);
}
