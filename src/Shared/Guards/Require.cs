using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace Shared;

/// <summary>The argument rules of every span method.</summary>
internal static class Require
{
    private const int KeySize = 32;
    private const int BlockSize = 64;

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Size(
        ReadOnlySpan<byte> value, long size, [CallerArgumentExpression(nameof(value))] string name = "")
    {
        if (value.Length != size)
        {
            throw WrongSize(name, value.Length, size, size);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void SizeBetween(int size, int least, int most, string name)
    {
        if (size < least || size > most)
        {
            throw WrongSize(name, size, least, most);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void InPlaceOrApart(
        ReadOnlySpan<byte> output,
        ReadOnlySpan<byte> input,
        [CallerArgumentExpression(nameof(output))] string outputName = "",
        [CallerArgumentExpression(nameof(input))] string inputName = "")
    {
        if (Overlaps(output, input) && Distance(output, input) != 0)
        {
            throw Overlap(outputName, inputName, " unless both start at the same address");
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Apart(
        ReadOnlySpan<byte> output,
        ReadOnlySpan<byte> other,
        [CallerArgumentExpression(nameof(output))] string outputName = "",
        [CallerArgumentExpression(nameof(other))] string otherName = "")
    {
        if (Overlaps(output, other))
        {
            throw Overlap(outputName, otherName, "");
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void CipherArguments(
        ReadOnlySpan<byte> output,
        ReadOnlySpan<byte> input,
        ReadOnlySpan<byte> nonce,
        int nonceSize,
        ReadOnlySpan<byte> key,
        string outputName,
        string inputName)
    {
        AeadArguments(output, input, nonce, nonceSize, key, associatedData: default, outputName, inputName);
        Size(output, input.Length, outputName);
    }

    /// <summary>All that an AEAD asks of its arguments, except for the size of the output.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void AeadArguments(
        ReadOnlySpan<byte> output,
        ReadOnlySpan<byte> input,
        ReadOnlySpan<byte> nonce,
        int nonceSize,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData,
        [CallerArgumentExpression(nameof(output))] string outputName = "",
        [CallerArgumentExpression(nameof(input))] string inputName = "")
    {
        Size(key, KeySize);
        Apart(output, key, outputName);
        KeyedArguments(output, input, nonce, nonceSize, associatedData, outputName, inputName);
    }

    /// <summary>The same for an object that holds its key.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void KeyedArguments(
        ReadOnlySpan<byte> output,
        ReadOnlySpan<byte> input,
        ReadOnlySpan<byte> nonce,
        int nonceSize,
        ReadOnlySpan<byte> associatedData,
        [CallerArgumentExpression(nameof(output))] string outputName = "",
        [CallerArgumentExpression(nameof(input))] string inputName = "")
    {
        Size(nonce, nonceSize);
        InPlaceOrApart(output, input, outputName, inputName);
        Apart(output, nonce, outputName);
        Apart(output, associatedData, outputName);
    }

    /// <summary>That a counter which starts here names every block of the input, and ends by its last value.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void EnoughBlocks(ReadOnlySpan<byte> input, ulong counter, ulong lastCounter)
    {
        if (input.Length > 0 && (ulong)(input.Length - 1) / BlockSize > lastCounter - counter)
        {
            throw CounterWouldWrap(nameof(counter));
        }
    }

    public static ArgumentOutOfRangeException CounterWouldWrap(string name) =>
        new(name, "The block counter would pass its last value, and the keystream would repeat.");

    /// <summary>Turns the result of a TryDecrypt into the exception of a Decrypt.</summary>
    public static void Authentic(bool authentic)
    {
        if (!authentic)
        {
            throw new AuthenticationTagMismatchException(
                "Decryption failed: the ciphertext was changed or cut short, "
                + "or the key, nonce or associated data is not the one it was encrypted with.");
        }
    }

    /// <summary>As the framework's method, which the JIT leaves as a call in the methods that come here.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static bool Overlaps(ReadOnlySpan<byte> x, ReadOnlySpan<byte> y)
    {
        nint distance = Distance(x, y);
        return ((nuint)distance < (uint)x.Length || (nuint)(-distance) < (uint)y.Length) && !x.IsEmpty && !y.IsEmpty;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static nint Distance(ReadOnlySpan<byte> from, ReadOnlySpan<byte> to) =>
        Unsafe.ByteOffset(ref MemoryMarshal.GetReference(from), ref MemoryMarshal.GetReference(to));

    // Not inlined, so that the code that formats a message stays out of the callers.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static ArgumentOutOfRangeException WrongSize(string name, int size, long least, long most) => new(
        name, size, least == most ? $"{name} must be {least} bytes." : $"{name} must be {least} to {most} bytes.");

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static ArgumentException Overlap(string outputName, string otherName, string exception) =>
        new($"{outputName} must not overlap {otherName}{exception}.", outputName);
}
