using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>Messages of one length, evenly spaced in one buffer, for BLAKE2b to hash side by side.</summary>
public readonly ref struct MessageBatch
{
    /// <summary>Describes messages that fill the buffer, back to back.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The buffer does not divide into that many messages.</exception>
    public MessageBatch(ReadOnlySpan<byte> buffer, int count)
        : this(buffer, count, SizeOfEach(buffer, count), SizeOfEach(buffer, count))
    {
    }

    /// <summary>Describes messages that are parts of larger records.</summary>
    /// <param name="buffer">Starts with the first message.</param>
    /// <param name="count">How many messages there are: at least 1.</param>
    /// <param name="length">The bytes of each message that are in the buffer.</param>
    /// <param name="stride">The distance from the start of one message to the start of the next.</param>
    /// <param name="suffix">Bytes that end every message, and are not in the buffer.</param>
    /// <exception cref="ArgumentOutOfRangeException">A number is negative, or the buffer is too short.</exception>
    public MessageBatch(
        ReadOnlySpan<byte> buffer, int count, int length, int stride, ReadOnlySpan<byte> suffix = default)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(count);
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        ArgumentOutOfRangeException.ThrowIfNegative(stride);
        long needed = ((long)(count - 1) * stride) + length;
        if (needed > buffer.Length)
        {
            throw new ArgumentOutOfRangeException(
                nameof(buffer), buffer.Length, $"buffer must be at least {needed} bytes.");
        }

        Buffer = buffer[..(int)needed];
        Suffix = suffix;
        Count = count;
        Length = length;
        Stride = stride;
    }

    internal ReadOnlySpan<byte> Buffer { get; }

    internal ReadOnlySpan<byte> Suffix { get; }

    internal int Count { get; }

    internal int Length { get; }

    internal int Stride { get; }

    internal ReadOnlySpan<byte> this[int index] => Buffer.Slice(index * Stride, Length);

    internal static int SizeOfEach(
        ReadOnlySpan<byte> buffer,
        int count,
        [CallerArgumentExpression(nameof(buffer))] string name = "")
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(count);
        if (buffer.Length % count != 0)
        {
            throw new ArgumentOutOfRangeException(name, buffer.Length, $"{name} must be a multiple of {count} bytes.");
        }

        return buffer.Length / count;
    }
}
