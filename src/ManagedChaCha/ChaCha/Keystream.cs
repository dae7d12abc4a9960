using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Security.Cryptography;
using static ManagedChaCha.ChaChaState;

namespace ManagedChaCha;

/// <summary>Feeds the kernels, which take only whole blocks. Tails and the counter's carry are handled here.</summary>
internal static unsafe class Keystream
{
    /// <summary>XORs the input with the keystream from the state's counter on. The state is used up.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Xor(Span<byte> output, ReadOnlySpan<byte> input, ref ChaChaState state)
    {
        fixed (byte* to = output, from = input)
        fixed (uint* words = &state[0])
        {
            // Kernels count in word 12 alone, so a run ends where that word wraps. A span is too short to wrap twice.
            ulong blocksBeforeCarry = (1ul << 32) - words[CounterWord];
            int first = (int)Math.Min((ulong)input.Length, blocksBeforeCarry * BlockSize);
            XorRun(to, from, first, words);
            if (first < input.Length)
            {
                words[CounterWord] = 0;
                words[CounterWord + 1]++;
                XorRun(to + first, from + first, input.Length - first, words);
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void ReplaceKeyWithHChaCha(ref ChaChaState state)
    {
        fixed (uint* words = &state[0])
        {
            if (Kernels.ChainsOnVectors)
            {
                TwoBlockKernel.ReplaceKeyWithHChaCha(words);
            }
            else
            {
                ScalarKernel.ReplaceKeyWithHChaCha(words);
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static void XorRun(byte* output, byte* input, int length, uint* state)
    {
        switch (length > BlockSize ? Kernels.ChaCha20 : Kernels.ChainsOnVectors ? Kernel.Vector256 : Kernel.Scalar)
        {
            case >= Kernel.Vector256 when length == TwoBlockKernel.Size:
                RowKernel<ChaChaLanes256, Vector256<uint>>.Xor(output, input, state);
                break;
            case >= Kernel.Vector256 when length < TwoBlockKernel.Size:
                XorTwoBlocks(output, input, length, state);
                break;
            case Kernel.Vector512:
                XorVectors<ChaChaLanes512, Vector512<uint>>(output, input, length, state);
                break;
            case Kernel.Vector256:
                XorVectors<ChaChaLanes256, Vector256<uint>>(output, input, length, state);
                break;
            case Kernel.Vector128:
                XorVectors<ChaChaLanes128, Vector128<uint>>(output, input, length, state);
                break;
            default:
                XorScalar(output, input, length, state);
                break;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static void XorVectors<TLanes, T>(byte* output, byte* input, int length, uint* state)
        where TLanes : struct, IChaChaLanes<T>
        where T : unmanaged
    {
        int setSize = ColumnKernel<TLanes, T>.SetSize;
        if (typeof(T) != typeof(Vector128<uint>) && length >= 2 * setSize)
        {
            int pairs = length / (2 * setSize);
            if (typeof(T) == typeof(Vector512<uint>))
            {
                ColumnKernel<TLanes, T>.XorSetPairs(output, input, state, pairs);
            }
            else
            {
                SpilledPairKernel<TLanes, T>.XorSetPairs(output, input, state, pairs);
            }

            Skip(ref output, ref input, ref length, state, pairs * 2 * setSize);
        }

        if (length >= setSize)
        {
            int sets = length / setSize;
            ColumnKernel<TLanes, T>.XorSets(output, input, state, sets);
            Skip(ref output, ref input, ref length, state, sets * setSize);
        }

        if (length == 0)
        {
            return;
        }

        if (length <= (typeof(T) == typeof(Vector128<uint>) ? BlockSize : TwoBlockKernel.Size))
        {
            XorRun(output, input, length, state);
            return;
        }

        // The tail takes the smallest pass that covers it, in a buffer of that size.
        byte* buffer = stackalloc byte[ColumnKernel<ChaChaLanes512, Vector512<uint>>.SetSize];
        Copy(buffer, input, length);
        int used = length <= RowKernel<TLanes, T>.Size ? RowKernel<TLanes, T>.Size : setSize;
        if (used == setSize)
        {
            ColumnKernel<TLanes, T>.XorSets(buffer, buffer, state, 1);
        }
        else
        {
            RowKernel<TLanes, T>.Xor(buffer, buffer, state);
        }

        Copy(output, buffer, length);
        CryptographicOperations.ZeroMemory(new Span<byte>(buffer, used));
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static void XorTwoBlocks(byte* output, byte* input, int length, uint* state)
    {
        byte* keystream = stackalloc byte[TwoBlockKernel.Size];
        TwoBlockKernel.Blocks(keystream, state);
        nint i = 0;
        for (; i + Vector128<byte>.Count <= length; i += Vector128<byte>.Count)
        {
            (Vector128.Load(input + i) ^ Vector128.Load(keystream + i)).Store(output + i);
        }

        XorWords(output + i, input + i, keystream + i, length - i);
        CryptographicOperations.ZeroMemory(new Span<byte>(keystream, TwoBlockKernel.Size));
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static void XorScalar(byte* output, byte* input, int length, uint* state)
    {
        Unsafe.SkipInit(out ChaChaState block);
        while (length > 0)
        {
            int count = Math.Min(length, BlockSize);
            ScalarKernel.Block((uint*)&block, state);
            XorWords(output, input, (byte*)&block, count);
            Skip(ref output, ref input, ref length, state, count);
        }

        block.Wipe();
    }

    /// <summary>A load that is wider than the store before it has to wait, so this keeps to 32 bits.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void XorWords(byte* output, byte* input, byte* keystream, nint length)
    {
        nint i = 0;
        for (; i + sizeof(uint) <= length; i += sizeof(uint))
        {
            Unsafe.WriteUnaligned(output + i, Unsafe.ReadUnaligned<uint>(input + i) ^ *(uint*)(keystream + i));
        }

        for (; i < length; i++)
        {
            output[i] = (byte)(input[i] ^ keystream[i]);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Skip(ref byte* output, ref byte* input, ref int length, uint* state, int done)
    {
        output += done;
        input += done;
        length -= done;
        state[CounterWord] += (uint)done / BlockSize;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Copy(byte* to, byte* from, int length) =>
        new ReadOnlySpan<byte>(from, length).CopyTo(new Span<byte>(to, length));
}
