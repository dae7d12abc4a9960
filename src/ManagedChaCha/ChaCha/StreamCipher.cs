using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>
/// The checks and the work that the ChaCha20 variants share. The size of the nonce names the variant.
/// </summary>
internal static class StreamCipher
{
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Xor(
        Span<byte> output,
        ReadOnlySpan<byte> input,
        ReadOnlySpan<byte> nonce,
        int nonceSize,
        ReadOnlySpan<byte> key,
        ulong counter,
        [CallerArgumentExpression(nameof(output))] string outputName = "",
        [CallerArgumentExpression(nameof(input))] string inputName = "")
    {
        Require.CipherArguments(output, input, nonce, nonceSize, key, outputName, inputName);
        Require.EnoughBlocks(input, counter, LastCounter(nonceSize));
        ChaChaState.Create(out ChaChaState state, nonce, key, counter);
        Keystream.Xor(output, input, ref state);
        state.Wipe();
        StackMemory.WipeSpills();
    }

    public static ulong LastCounter(int nonceSize) => nonceSize == ChaCha20.NonceSize ? uint.MaxValue : ulong.MaxValue;
}
