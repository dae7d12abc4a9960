using System.Diagnostics;
using System.Runtime.CompilerServices;
using static ManagedChaCha.ChaChaState;

namespace ManagedChaCha;

/// <summary>Feeds the kernels, which take only whole blocks. Tails and the counter's carry are handled here.</summary>
internal static unsafe partial class Keystream
{
    /// <summary>XORs the input with the keystream from the state's counter on. The state is used up.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Xor(Span<byte> output, ReadOnlySpan<byte> input, ref ChaChaState state)
    {
        Debug.Assert(output.Length == input.Length);
        fixed (byte* to = output, from = input)
        fixed (ChaChaState* start = &state)
        {
            // Kernels count in word 12 alone, so a run ends where that word wraps. A span is too short to wrap twice.
            uint* words = (uint*)start;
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

    public static partial void ReplaceKeyWithHChaCha(uint* state);

    /// <summary>Chooses the kernels for a run within which word 12 does not wrap.</summary>
    private static partial void XorRun(byte* output, byte* input, int length, uint* state);

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static void XorScalar(byte* output, byte* input, int length, uint* state)
    {
        Unsafe.SkipInit(out ChaChaState block);
        while (length > 0)
        {
            int count = Math.Min(length, BlockSize);
            ScalarKernel.Block((uint*)&block, state);
            XorWords(output, input, (byte*)&block, count);
            output += count;
            input += count;
            length -= count;
            state[CounterWord]++;
        }

        block.Wipe();
    }

    /// <summary>A load that is wider than the store before it has to wait, so this keeps to 32 bits.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void XorWords(byte* output, byte* input, byte* keystream, nint length)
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
}
