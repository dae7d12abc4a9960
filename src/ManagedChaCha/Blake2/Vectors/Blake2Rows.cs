using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static ManagedChaCha.Blake2Constants;
using static ManagedChaCha.Blake2Schedule;
using V = System.Runtime.Intrinsics.Vector256<ulong>;

namespace ManagedChaCha;

/// <summary>
/// The four rows of one message's working state, so one G works on all four columns, and turning three rows lines up
/// the diagonals. As an inlined local, it lives in registers.
/// </summary>
internal unsafe struct Blake2Rows
{
    // Word j takes the value of word j + 1, j + 2 or j + 3.
    private const byte Turn1 = 0b00_11_10_01, Turn2 = 0b01_00_11_10, Turn3 = 0b10_01_00_11;

    private V _chainLow, _chainHigh, _a, _b, _c, _d;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public Blake2Rows(ulong* chain) => (_chainLow, _chainHigh) = (Vector256.Load(chain), Vector256.Load(chain + 4));

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void StartBlock(ulong count, bool last)
    {
        // Within the assignment, this choice would have .NET 8 keep the words in memory.
        ulong v14 = last ? ~IV6 : IV6;
        _a = _chainLow;
        _b = _chainHigh;
        _c = Vector256.Create(IV0, IV1, IV2, IV3);
        _d = Vector256.Create(IV4 ^ count, IV5, v14, IV7);
    }

    /// <summary>Runs the rounds from one to the last.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void Rounds(byte* block, byte* schedule, int first)
    {
        for (byte* sigma = schedule + (first * RoundLength); sigma < schedule + Length; sigma += RoundLength)
        {
            MixColumns(block, sigma);
            MixDiagonals(block, sigma);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void MixColumns(byte* block, byte* sigma)
    {
        HalfOfG(Gather(block, sigma, 0, 2, 4, 6), 32, 24);
        HalfOfG(Gather(block, sigma, 1, 3, 5, 7), 16, 63);

        // Row b is ready last, so it stays put. The fourth diagonal is then in the first lane.
        _a = Avx2.Permute4x64(_a, Turn3);
        _c = Avx2.Permute4x64(_c, Turn1);
        _d = Avx2.Permute4x64(_d, Turn2);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void MixDiagonals(byte* block, byte* sigma)
    {
        HalfOfG(Gather(block, sigma, 14, 8, 10, 12), 32, 24);
        HalfOfG(Gather(block, sigma, 15, 9, 11, 13), 16, 63);
        _a = Avx2.Permute4x64(_a, Turn1);
        _c = Avx2.Permute4x64(_c, Turn3);
        _d = Avx2.Permute4x64(_d, Turn2);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void FinishBlock() => (_chainLow, _chainHigh) = (_chainLow ^ _a ^ _c, _chainHigh ^ _d ^ _b);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public readonly void StoreChain(ulong* chain)
    {
        _chainLow.Store(chain);
        _chainHigh.Store(chain + 4);
    }

    /// <summary>The words that four entries of sigma name. A blend runs on any vector unit.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static V Gather(byte* block, byte* sigma, int w, int x, int y, int z) => Avx2.Blend(
        Avx2.Blend(Broadcast(block, sigma[w]), Broadcast(block, sigma[x]), 0x0C),
        Avx2.Blend(Broadcast(block, sigma[y]), Broadcast(block, sigma[z]), 0xC0),
        0xF0).AsUInt64();

    /// <summary>A broadcast from memory is only a load.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static Vector256<uint> Broadcast(byte* block, nuint word) =>
        Avx2.BroadcastScalarToVector256((ulong*)block + word).AsUInt32();

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void HalfOfG(V words, byte firstBits, byte secondBits)
    {
        _a = _a + words + _b;
        _d = Blake2Lanes256.XorRotate(_d, _a, firstBits);
        _c += _d;
        _b = Blake2Lanes256.XorRotate(_b, _c, secondBits);
    }
}
