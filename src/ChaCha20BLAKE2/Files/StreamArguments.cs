namespace ChaCha20BLAKE2;

internal static class StreamArguments
{
    public static void CheckSource(Stream source)
    {
        ArgumentNullException.ThrowIfNull(source);
        if (!source.CanRead)
        {
            throw new ArgumentException("The stream is closed, or cannot be read.", nameof(source));
        }
    }

    public static void CheckDestination(Stream destination)
    {
        ArgumentNullException.ThrowIfNull(destination);
        if (!destination.CanWrite)
        {
            throw new ArgumentException("The stream is closed, or cannot be written.", nameof(destination));
        }
    }

    public static void CheckPair(Stream source, Stream destination)
    {
        CheckSource(source);
        CheckDestination(destination);

        // A socket may be both: its two directions have no position in common.
        if (source == destination && source.CanSeek && source != Stream.Null)
        {
            throw new ArgumentException("The destination is the source, and would overwrite it.", nameof(destination));
        }
    }
}
