using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

/// <summary>Calls with fixed inputs, and the 8-byte BLAKE2b hash that their outputs must have, end to end.</summary>
internal sealed record KnownAnswer(string Name, string Digest, Func<IEnumerable<byte[]>> Outputs)
{
    /// <summary>Bytes in which byte i is i mod 251. Every key, nonce and message is such a pattern.</summary>
    public static byte[] Pattern(int length)
    {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++)
        {
            bytes[i] = (byte)(i % 251);
        }

        return bytes;
    }

    public bool Passes()
    {
        byte[] digest = new byte[8];
        using var hash = new IncrementalBLAKE2b(digest.Length);
        try
        {
            foreach (byte[] output in Outputs())
            {
                hash.Update(output);
            }
        }
        catch (CryptographicException)
        {
            // A faulty kernel may refuse a right tag. That is a mismatch like any other.
            return false;
        }

        hash.Finish(digest);
        return Convert.ToHexStringLower(digest) == Digest;
    }
}
