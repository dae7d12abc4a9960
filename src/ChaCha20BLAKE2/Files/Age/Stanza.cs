namespace ChaCha20BLAKE2;

/// <summary>The file key, wrapped for one recipient. The type is not among its arguments.</summary>
internal sealed record Stanza(string Type, string[] Arguments, byte[] Body)
{
    /// <summary>The bytes in one of so many arguments. Each type that we know gives them one size.</summary>
    public byte[] Decode(int size, int at = 0, int arguments = 1)
    {
        byte[]? bytes = Arguments.Length == arguments ? CanonicalBase64.DecodeUnpadded(Arguments[at]) : null;
        if (bytes?.Length != size)
        {
            throw Malformed();
        }

        return bytes;
    }

    public EncryptedFileException Malformed() => AgeHeader.Damaged($"its {Type} stanza is malformed");
}
