namespace ChaCha20BLAKE2;

/// <summary>All that the rest of the library knows of a format.</summary>
internal interface IFileFormat
{
    EncryptedFileFormat Id { get; }

    /// <summary>The X in its armor's BEGIN X ENCRYPTED FILE.</summary>
    string ArmorLabel { get; }

    bool HasContext { get; }

    bool Takes(FileSecretKind kind);

    /// <summary>Whether a file with these first bytes has this format, even if it ends inside the magic.</summary>
    bool Recognizes(ReadOnlySpan<byte> start);

    /// <summary>Whether it had, before a text conversion. Zeros and line ends have been taken out.</summary>
    bool RecognizesAsText(ReadOnlySpan<byte> start);

    /// <summary>Reads the rest of a header that it has recognized, and nothing after it.</summary>
    ValueTask<IFileHeader> ReadHeader(ReadOnlyMemory<byte> start, Stream source, IoMode io);

    /// <summary>Draws a file key and wraps it. What the options leave open stays as in the replaced header.</summary>
    ValueTask<(byte[] Header, Payload Payload)> Start(
        IFileKey[] keys, EncryptedFileOptions options, IFileHeader? replaced, IoMode io);
}
