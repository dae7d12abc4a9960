using System.Buffers.Binary;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using static ManagedChaCha.LimbMath;

namespace ManagedChaCha;

/// <summary>
/// A number modulo p = 2^130 - 5 in three 64-bit limbs: Low + Middle * 2^64 + Top * 2^128. It is only partly reduced:
/// Top is at most 4, so the number is below 2p.
/// </summary>
internal record struct PolyNumber(ulong Low, ulong Middle, ulong Top);

/// <summary>Poly1305 (RFC 8439, section 2.5) one block at a time, for short input and for CPUs without AVX2.</summary>
internal static unsafe class PolyScalarKernel
{
    /// <summary>
    /// For each 16-byte block, h = (h + block + padBit * 2^128) * r. Both halves of r are below 2^60.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Absorb(ref PolyNumber h, ulong r0, ulong r1, byte* message, int blocks, ulong padBit)
    {
        Debug.Assert(h.Top <= 4 && (r0 | r1) >> 60 == 0 && r1 % 4 == 0 && padBit <= 1);
        ulong h0 = h.Low, h1 = h.Middle, h2 = h.Top;

        // Clamping makes r1 a multiple of 4, and 2^130 = 5 (mod p), so r1 * 2^128 = s1. s1 < 1.25 * 2^60.
        ulong s1 = r1 + (r1 >> 2);
        for (; blocks > 0; blocks--, message += Poly1305State.BlockSize)
        {
            // h2 <= 4 + 1 + 1 = 6 after this sum.
            ulong carry = AddCarry(ref h0, Unsafe.ReadUnaligned<ulong>(message));
            h2 += padBit + AddCarry(ref h1, Unsafe.ReadUnaligned<ulong>(message + 8)) + AddCarry(ref h1, carry);

            // The column of 2^0: each product is below 1.25 * 2^124, so high0 < 2.25 * 2^60.
            ulong high0 = MultiplyHigh(h0, r0) + MultiplyHigh(h1, s1), low0 = h0 * r0;
            high0 += AddCarry(ref low0, h1 * s1);

            // The column of 2^64: h2 * s1 + high0 < 9.75 * 2^60 fits a limb. high1 < 8 * 2^60 + 2 with h2 * r0.
            ulong high1 = MultiplyHigh(h0, r1) + MultiplyHigh(h1, r0) + (h2 * r0), low1 = h0 * r1;
            high1 += AddCarry(ref low1, h1 * r0) + AddCarry(ref low1, (h2 * s1) + high0);

            // What lies above 2^130 comes back times 5, and is below 10 * 2^60 + 3. h2 <= 3 + 1.
            carry = AddCarry(ref low0, (high1 & ~3ul) + (high1 >> 2));
            h2 = (high1 & 3) + AddCarry(ref low1, carry);
            h0 = low0;
            h1 = low1;
        }

        h = new(h0, h1, h2);
    }

    /// <summary>Writes (h mod p) + s, modulo 2^128.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void WriteTag(Span<byte> tag, in PolyNumber h, ulong s0, ulong s1)
    {
        // h < 2p, so p comes off at most once: just when h + 5 reaches 2^130. Modulo 2^128, that adds 5.
        ulong low = h.Low, middle = h.Middle;
        ulong excess = (h.Top + AddCarry(ref middle, AddCarry(ref low, 5))) >> 2;

        low = h.Low;
        ulong carry = AddCarry(ref low, 5 * excess) + AddCarry(ref low, s0);
        BinaryPrimitives.WriteUInt64LittleEndian(tag, low);
        BinaryPrimitives.WriteUInt64LittleEndian(tag[8..], h.Middle + s1 + carry);
    }
}
