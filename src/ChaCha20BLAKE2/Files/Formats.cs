namespace ChaCha20BLAKE2;

/// <summary>The one place that chooses a format.</summary>
internal static class Formats
{
    /// <summary>By default a secret writes the first that takes it.</summary>
    public static readonly IFileFormat[] All = [Cb2Format.Instance, AgeFormat.Instance];

    public static IFileFormat? Recognize(ReadOnlyMemory<byte> start) =>
        Array.Find(All, format => format.Recognizes(start.Span));

    /// <summary>The options choose among those that take the secret. In a rekey the old header does next.</summary>
    public static IFileFormat ForWriting(FileSecret secret, EncryptedFileOptions options, IFileHeader? replaced)
    {
        IFileFormat[] able = Array.FindAll(All, format => format.Takes(secret.Kind));
        EncryptedFileFormat? wanted = options.Format ?? replaced?.Format.Id;
        IFileFormat chosen = Array.Find(able, format => format.Id == wanted) ?? able[0];
        if (!chosen.HasContext && replaced?.Format.HasContext != true)
        {
            EncryptedFileOptions.RequireNoContext(options);
        }

        return chosen;
    }

    public static bool MayHaveContext(FileSecret secret) => All.Any(any => any.HasContext && any.Takes(secret.Kind));
}
