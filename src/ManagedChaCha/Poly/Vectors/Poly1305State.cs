using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using static ManagedChaCha.LimbMath;

namespace ManagedChaCha;

internal unsafe partial struct Poly1305State
{
    /// <summary>The shortest ciphertext of <see cref="FinishAead"/>: one group of four blocks.</summary>
    public const int ShortestAead = 4 * BlockSize;

    /// <summary>The bytes that a vector kernel works in.</summary>
    public const int ScratchSize = 30 * 64;

    /// <summary>Below this many bytes, the powers of r for eight lanes cost more than the lanes save.</summary>
    private const int WideThreshold = 1024;

    /// <summary>
    /// The whole of <see cref="Rfc8439.ComputeTag"/> on a new state, with one call to a vector kernel for all that
    /// follows the associated data.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void FinishAead(
        Span<byte> tag, ReadOnlySpan<byte> ciphertext, ReadOnlySpan<byte> associatedData, byte* scratch)
    {
        Vector128<long> lengths = Vector128.Create(associatedData.Length, (long)ciphertext.Length);
        if (associatedData.Length > BlockSize)
        {
            int before = (associatedData.Length - 1) & -BlockSize;
            AbsorbBlocks(associatedData[..before]);
            associatedData = associatedData[before..];
        }

        fixed (byte* data = associatedData, text = ciphertext)
        {
            if (!associatedData.IsEmpty)
            {
                AddBlock(data, associatedData.Length);
            }

            AbsorbOnVectors(text, ciphertext.Length, (byte*)&lengths, scratch);
        }

        Finish(tag);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private partial int AbsorbGroups(byte* message, int length)
    {
        if (Kernels.Poly1305 == Kernel.Scalar)
        {
            return 0;
        }

        length &= -BlockSize;
        AddBlock(message, BlockSize);
        Memory memory;
        byte* last = message + length - BlockSize, scratch = (byte*)StackMemory.Align(&memory);
        AbsorbOnVectors(message + BlockSize, length - (2 * BlockSize), last, scratch);
        StackMemory.WipeSpills();
        return length;
    }

    /// <summary>Where a 512-bit step is two of 256 bits, eight lanes pay only in the dot product.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool TakesEightLanes(int length) =>
        Kernels.Poly1305 == Kernel.Vector512
        && (length >= PolyVectorKernel<PolyLanes512, Vector512<ulong>>.DotThreshold || !Kernels.HalvesWideVectors);

    /// <summary>Adds 1 to 16 bytes, zeros and the pad bit, and does not multiply. Top ends at most 4 + 1 + 1.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void AddBlock(byte* block, nint length)
    {
        ReadPadded(out ulong low, out ulong high, block, length);
        ulong carry = AddCarry(ref low, _sum.Low);
        ulong top = _sum.Top + 1 + AddCarry(ref high, _sum.Middle) + AddCarry(ref high, carry);
        _sum.Low = low;
        _sum.Middle = high;
        _sum.Top = top;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void AbsorbOnVectors(byte* text, int length, byte* last, byte* scratch)
    {
        if (length >= WideThreshold && TakesEightLanes(length))
        {
            PolyVectorKernel<PolyLanes512, Vector512<ulong>>.Absorb(ref _sum, ref _r0, text, length, last, scratch);
        }
        else
        {
            PolyVectorKernel<PolyLanes256, Vector256<ulong>>.Absorb(ref _sum, ref _r0, text, length, last, scratch);
        }
    }

    [StructLayout(LayoutKind.Sequential, Size = StackMemory.Alignment + ScratchSize)]
    private struct Memory;
}
