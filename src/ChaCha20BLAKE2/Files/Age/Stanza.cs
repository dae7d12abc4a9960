namespace ChaCha20BLAKE2;

/// <summary>The file key, wrapped for one recipient. The type is not among its arguments.</summary>
internal sealed record Stanza(string Type, string[] Arguments, byte[] Body)
{
    /// <summary>The bytes in the first of so many arguments. Each type that we know gives them one size.</summary>
    public byte[] DecodeFirst(int size, int arguments = 1)
    {
        byte[]? bytes = Arguments.Length == arguments ? CanonicalBase64.DecodeUnpadded(Arguments[0]) : null;
        if (bytes?.Length != size)
        {
            throw Malformed();
        }

        return bytes;
    }

    public EncryptedFileException Malformed() => AgeHeader.Damaged($"its {Type} stanza is malformed");
}
