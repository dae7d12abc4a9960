namespace ManagedChaCha;

/// <summary>A vector of words, seen as one or more rows of four. A row is 128 bits, a quarter of a block.</summary>
internal unsafe interface IChaChaLanes<T>
{
    /// <summary>Row k is (k, 0, 0, 0).</summary>
    static abstract T RowCounters { get; }

    /// <summary>Word j of row k is j * rows + k, so that a transpose leaves consecutive blocks in one vector.</summary>
    static abstract T ColumnCounters { get; }

    static abstract T Add(T x, T y);

    static abstract T Xor(T x, T y);

    /// <summary>Rotates each word by 16, 12, 8 or 7 bits: a constant, once the call is inlined.</summary>
    static abstract T RotateLeft(T x, byte bits);

    /// <summary>Adds to the sum, then XORs the result into another word and rotates that.</summary>
    /// <remarks>Each inlined call costs locals, and .NET 8 stops inlining at 512. So a step is one call.</remarks>
    static abstract void Step(ref T sum, T addend, ref T rotated, byte bits);

    static abstract T BroadcastWord(uint word);

    /// <summary>The word, and zeros after it.</summary>
    static abstract T FirstWord(uint word);

    /// <summary>Every row is (word, 0, 0, 0).</summary>
    static abstract T EachRow(uint word);

    static abstract T BroadcastRow(uint* row);

    /// <summary>In each row, word j takes the value of word j + 1.</summary>
    static abstract T TurnRows1(T x);

    static abstract T TurnRows2(T x);

    static abstract T TurnRows3(T x);

    /// <summary>Transposes the 4 by 4 words that the four vectors hold at each row position.</summary>
    static abstract void Transpose(ref T a, ref T b, ref T c, ref T d);

    /// <summary>XORs block k of the input with row k of a, b, c and d, for every k.</summary>
    static abstract void XorBlocks(byte* output, byte* input, T a, T b, T c, T d);
}
