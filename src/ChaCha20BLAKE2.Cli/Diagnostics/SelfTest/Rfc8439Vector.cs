using ManagedChaCha;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

/// <summary>A block of keystream from RFC 8439, appendix A.1, which is the ciphertext of 64 zeros.</summary>
internal sealed record Rfc8439Vector(string Key, string Nonce, uint Counter, string Block)
{
    private static readonly Rfc8439Vector[] All =
    [
        new(
            "0000000000000000000000000000000000000000000000000000000000000000", "000000000000000000000000", 0,
            "76b8e0ada0f13d90405d6ae55386bd28bdd219b8a08ded1aa836efcc8b770dc7"
            + "da41597c5157488d7724e03fb8d84a376a43b8f41518a11cc387b669b2ee6586"),
        new(
            "0000000000000000000000000000000000000000000000000000000000000000", "000000000000000000000000", 1,
            "9f07e7be5551387a98ba977c732d080dcb0f29a048e3656912c6533e32ee7aed"
            + "29b721769ce64e43d57133b074d839d531ed1f28510afb45ace10a1f4b794d6f"),
        new(
            "0000000000000000000000000000000000000000000000000000000000000001", "000000000000000000000000", 1,
            "3aeb5224ecf849929b9d828db1ced4dd832025e8018b8160b82284f3c949aa5a"
            + "8eca00bbb4a73bdad192b5c42f73f2fd4e273644c8b36125a64addeb006c13a0"),
        new(
            "00ff000000000000000000000000000000000000000000000000000000000000", "000000000000000000000000", 2,
            "72d54dfbf12ec44b362692df94137f328fea8da73990265ec1bbbea1ae9af0ca"
            + "13b25aa26cb4a648cb9b9d1be65b2c0924a66c54d545ec1b7374f4872e99f096"),
        new(
            "0000000000000000000000000000000000000000000000000000000000000000", "000000000000000000000002", 0,
            "c2c64d378cd536374ae204b9ef933fcd1a8b2288b3dfa49672ab765b54ee27c7"
            + "8a970e0e955c14f3a88e741b97c286f75f8fc299e8148362fa198a39531bed6d"),
    ];

    /// <exception cref="InvalidDataException">The result is not the expected one.</exception>
    public static void Show(int number, bool decrypt)
    {
        Rfc8439Vector vector = All[number - 1];
        byte[] key = Convert.FromHexString(vector.Key), nonce = Convert.FromHexString(vector.Nonce);
        byte[] block = Convert.FromHexString(vector.Block), actual = new byte[block.Length];
        (byte[] input, byte[] expected) = decrypt ? (block, new byte[block.Length]) : (new byte[block.Length], block);
        if (decrypt)
        {
            ChaCha20.Decrypt(actual, input, nonce, key, vector.Counter);
        }
        else
        {
            ChaCha20.Encrypt(actual, input, nonce, key, vector.Counter);
        }

        bool matches = actual.SequenceEqual(expected);
        Console.WriteLine($"RFC 8439, appendix A.1, vector {number}: {(decrypt ? "decryption" : "encryption")}");
        Print("Key:", key);
        Print("Nonce:", nonce);
        Console.WriteLine($"Counter:  {vector.Counter}");
        Print("Input:", input);
        Print("Expected:", expected);
        Print("Actual:", actual);
        Console.WriteLine($"Result:   {(matches ? "ok" : "FAILED")}");
        if (!matches)
        {
            throw new InvalidDataException($"The result for vector {number} is not the one in RFC 8439.");
        }
    }

    private static void Print(string label, byte[] bytes)
    {
        foreach (byte[] line in bytes.Chunk(32))
        {
            Console.WriteLine($"{label,-10}{Convert.ToHexStringLower(line)}");
            label = "";
        }
    }
}
