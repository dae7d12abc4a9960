using System.Buffers.Binary;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

/// <summary>Known answers for the file format. The constants are from tests/vectors/files.json.</summary>
internal static class KnownFiles
{
    private const int ChunkSize = 16384;

    private const string Key = "9d2db43bc8d1b97e33012773ceadbd60ec2328c0f235292b743f33f975d3513b";
    private const string FileKey = "b78f778905fb930f4d1960860a2333d7ef3e0121d2e8f50a4508f2eeec020a46";

    private const string Header =
        "8943420d0a1a0a01010000003e8ef3a6a0f308d76db9ab4df324f5e73070b203cd891409f2c533ce520e890fa002c9e66d21"
        + "17d099f551dd2b0f7cc1eb514ea8483f46307e3b73dcf8aa268cf6098e1b97e145623cba5e302763ce257ea243c88f88b20a";

    private const string Passphrase = "correct horse";

    private const string PassphraseFile =
        "8943420d0a1a0a0102030800b64115e6916fdfe1c38032722f7a4d067e7d93bc2c424686d7e915ecce95dbdbcdc0a9f10269"
        + "b7f566152fa0324daee8ad6e5deaf258d9b64999baeb2f8d421d41a7bfed69708b2354b8d92124dc7e3518b878a99d396239"
        + "c070741a74b94e7cafbea7e215f7b4dc50949d270b0c1f84f8e6fe7c61e7e48f1e605ef42091f083ac9d76c976ecbe98358d"
        + "bee3f0c82881bbf24d7f7632dd321352820a373278b4db197ec1d53e7956fbcbbc7b4968d82274ea62a5e19ba3ddbe258c0a"
        + "da44d388150dfbd8b46ea2ab102cfb5ee499cafbf7f7033ac745c0a466f83fd5";

    // Kernels.Limit holds only the thread that called it.
    private static readonly EncryptedFileOptions OnThisThread = new() { MaxDegreeOfParallelism = 1 };

    /// <summary>
    /// A known file, what it decrypts to, and what a new file decrypts to. A new file has a random key, so it is judged
    /// by the reader that has just been checked. 31 whole chunks are one group each of 16, 8, 4, 2 and 1.
    /// </summary>
    public static byte[][] WithKey()
    {
        byte[] plaintext = KnownAnswer.Pattern((31 * ChunkSize) + 100), known = KnownFile(plaintext);
        using FileSecret secret = FileSecret.FromKey(Convert.FromHexString(Key));
        using var fresh = new MemoryStream();
        EncryptedFile.Encrypt(new MemoryStream(plaintext), fresh, secret, OnThisThread);
        return [known, Decrypt(known, secret), Decrypt(fresh.ToArray(), secret)];
    }

    public static byte[][] WithPassphrase()
    {
        using FileSecret secret = FileSecret.FromPassphrase(Passphrase);
        return [Decrypt(Convert.FromHexString(PassphraseFile), secret)];
    }

    /// <summary>The file is too long to carry, so its chunks are made here, one message at a time.</summary>
    private static byte[] KnownFile(byte[] plaintext)
    {
        List<byte> file = [.. Convert.FromHexString(Header)];
        byte[] nonce = new byte[ChaCha20BLAKE2b.NonceSize];
        foreach ((int index, byte[] chunk) in plaintext.Chunk(ChunkSize).Index())
        {
            BinaryPrimitives.WriteInt64LittleEndian(nonce, index);
            file.AddRange(ChaCha20BLAKE2b.Encrypt(chunk, nonce, Convert.FromHexString(FileKey)));
        }

        return [.. file];
    }

    private static byte[] Decrypt(byte[] file, FileSecret secret)
    {
        using var plaintext = new MemoryStream();
        EncryptedFile.Decrypt(new MemoryStream(file), plaintext, secret, OnThisThread);
        return plaintext.ToArray();
    }
}
