using System.Runtime.CompilerServices;
using static ManagedChaCha.Blake2Constants;

namespace ManagedChaCha;

/// <summary>
/// The working state of RFC 7693, section 3.2, less its third <see cref="Row{T}"/>, with one message in each lane.
/// As an inlined local, it lives in registers.
/// </summary>
/// <remarks>
/// The function G is two halves, which rotate by 32 and 24 bits and by 16 and 63. Four G functions are written step by
/// step beside each other, so the CPU always sees independent work.
/// </remarks>
internal unsafe struct Blake2Words<TLanes, T>
    where TLanes : struct, IBlake2Lanes<T>
    where T : unmanaged
{
    private T _v0, _v1, _v2, _v3, _v4, _v5, _v6, _v7, _v12, _v13, _v14, _v15;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Start(ref Row<T> c, T* chain, ulong count, bool last)
    {
        _v0 = chain[0];
        _v1 = chain[1];
        _v2 = chain[2];
        _v3 = chain[3];
        _v4 = chain[4];
        _v5 = chain[5];
        _v6 = chain[6];
        _v7 = chain[7];
        c.W8 = TLanes.Broadcast(IV0);
        c.W9 = TLanes.Broadcast(IV1);
        c.W10 = TLanes.Broadcast(IV2);
        c.W11 = TLanes.Broadcast(IV3);
        // Within the assignment, this choice would have .NET 8 keep the words in memory.
        ulong v14 = last ? ~IV6 : IV6;
        _v12 = TLanes.Broadcast(IV4 ^ count);
        _v13 = TLanes.Broadcast(IV5);
        _v14 = TLanes.Broadcast(v14);
        _v15 = TLanes.Broadcast(IV7);
    }

    /// <summary>Takes the message words whose offsets are at every other entry of the schedule.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void HalfOfColumns(ref Row<T> c, byte* words, ushort* schedule, byte firstBits, byte secondBits)
    {
        Step(ref _v0, words + schedule[0], _v4, ref _v12, firstBits);
        Step(ref _v1, words + schedule[2], _v5, ref _v13, firstBits);
        Step(ref _v2, words + schedule[4], _v6, ref _v14, firstBits);
        Step(ref _v3, words + schedule[6], _v7, ref _v15, firstBits);
        Step(ref c.W8, _v12, ref _v4, secondBits);
        Step(ref c.W9, _v13, ref _v5, secondBits);
        Step(ref c.W10, _v14, ref _v6, secondBits);
        Step(ref c.W11, _v15, ref _v7, secondBits);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void HalfOfDiagonals(ref Row<T> c, byte* words, ushort* schedule, byte firstBits, byte secondBits)
    {
        Step(ref _v3, words + schedule[6], _v4, ref _v14, firstBits);
        Step(ref _v0, words + schedule[0], _v5, ref _v15, firstBits);
        Step(ref _v1, words + schedule[2], _v6, ref _v12, firstBits);
        Step(ref _v2, words + schedule[4], _v7, ref _v13, firstBits);
        Step(ref c.W9, _v14, ref _v4, secondBits);
        Step(ref c.W10, _v15, ref _v5, secondBits);
        Step(ref c.W11, _v12, ref _v6, secondBits);
        Step(ref c.W8, _v13, ref _v7, secondBits);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly void Finish(in Row<T> c, T* chain)
    {
        Fold(chain, _v0, c.W8);
        Fold(chain + 1, _v1, c.W9);
        Fold(chain + 2, _v2, c.W10);
        Fold(chain + 3, _v3, c.W11);
        Fold(chain + 4, _v4, _v12);
        Fold(chain + 5, _v5, _v13);
        Fold(chain + 6, _v6, _v14);
        Fold(chain + 7, _v7, _v15);
    }

    // The message word goes in first, because the addend is the last to be ready.
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Step(ref T sum, byte* word, T addend, ref T rotated, byte bits)
    {
        sum = TLanes.Add(TLanes.Add(sum, *(T*)word), addend);
        rotated = TLanes.XorRotate(rotated, sum, bits);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Step(ref T sum, T addend, ref T rotated, byte bits)
    {
        T next = TLanes.Add(addend, sum);
        sum = next;
        rotated = TLanes.XorRotate(rotated, next, bits);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Fold(T* chain, T low, T high) => *chain = TLanes.Xor(TLanes.Xor(low, high), *chain);
}
