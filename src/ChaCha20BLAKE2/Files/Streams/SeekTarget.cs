namespace ChaCha20BLAKE2;

internal static class SeekTarget
{
    /// <summary>The position that a call of <see cref="Stream.Seek"/> asks for.</summary>
    public static long Of(Stream stream, long offset, SeekOrigin origin)
    {
        long target = offset + origin switch
        {
            SeekOrigin.Begin => 0,
            SeekOrigin.Current => stream.Position,
            SeekOrigin.End => stream.Length,
            _ => throw new ArgumentOutOfRangeException(nameof(origin)),
        };
        if (target < 0)
        {
            throw new IOException("The seek goes before the start of the file.");
        }

        return target;
    }
}
