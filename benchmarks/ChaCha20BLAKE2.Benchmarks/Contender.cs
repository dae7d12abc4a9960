namespace Benchmarks;

public enum Direction
{
    Encrypt,
    Decrypt,
}

/// <summary>One call to time. It returns the array that holds its result: the output, unless it allocates.</summary>
internal delegate byte[] Transform(byte[] output, byte[] input);

/// <summary>One library's way to run one algorithm, with its keys made beforehand.</summary>
/// <param name="Algorithm">Contenders with the same algorithm must give the same bytes.</param>
/// <param name="Library">Whose code it is.</param>
/// <param name="OutputSize">The size of the result for an input size.</param>
/// <param name="Encrypt">Encrypts, or hashes.</param>
/// <param name="Decrypt">Null for a hash.</param>
internal sealed record Contender(
    string Algorithm, string Library, Func<int, int> OutputSize, Transform Encrypt, Transform? Decrypt)
{
    public const string Ours = "ours";

    public string Name => $"{Algorithm}, {Library}";

    /// <summary>False for a peer that this machine lacks.</summary>
    public bool IsPresent { get; init; } = true;

    /// <summary>Our span methods promise to allocate nothing.</summary>
    public bool PromisesNoAllocation { get; init; } = Library.StartsWith(Ours, StringComparison.Ordinal);

    /// <summary>False if each encryption draws randomness, so that only a round trip can check it.</summary>
    public bool IsDeterministic { get; init; } = true;

    public static Contender Cipher(string algorithm, string library, Action<byte[], byte[]> xor) =>
        Aead(algorithm, library, 0, xor, xor);

    public static Contender Aead(
        string algorithm,
        string library,
        int tagSize,
        Action<byte[], byte[]> encrypt,
        Action<byte[], byte[]> decrypt) =>
        new(algorithm, library, size => size + tagSize, IntoOutput(encrypt), IntoOutput(decrypt));

    public static Contender Hash(string algorithm, string library, int hashSize, Action<byte[], byte[]> hash) =>
        new(algorithm, library, _ => hashSize, IntoOutput(hash), null);

    /// <summary>Returns the call to time.</summary>
    public Func<byte[]> Prepare(int size, Direction direction)
    {
        (byte[] output, byte[] input) = Buffers(size, direction);
        Transform transform = direction == Direction.Encrypt ? Encrypt : Decrypt!;
        return () => transform(output, input);
    }

    /// <summary>The arrays for a timed call. Contenders share them, so all meet one alignment.</summary>
    public (byte[] Output, byte[] Input) Buffers(int size, Direction direction)
    {
        if (direction == Direction.Encrypt)
        {
            return (Inputs.Buffer("output", OutputSize(size)), Inputs.Message(size));
        }

        byte[] ciphertext = Inputs.Buffer(Algorithm, OutputSize(size));
        Encrypted(size).CopyTo(ciphertext, 0);
        return (Inputs.Buffer("output", size), ciphertext);
    }

    /// <summary>The result for the message of a size, in an array of its own.</summary>
    public byte[] Encrypted(int size) => Encrypt(new byte[OutputSize(size)], Inputs.Message(size));

    /// <summary>Throws unless all of an algorithm give the same bytes, and each decrypts them.</summary>
    public static void CheckAgreement(IEnumerable<Contender> contenders, int size)
    {
        foreach (IGrouping<string, Contender> group in contenders.Where(c => c.IsPresent).GroupBy(c => c.Algorithm))
        {
            byte[] expected = group.First().Encrypted(size);
            foreach (Contender contender in group)
            {
                if (contender.IsDeterministic && !contender.Encrypted(size).SequenceEqual(expected))
                {
                    throw new InvalidDataException($"{contender.Name} differs from {group.First().Name} at {size} B.");
                }

                if (contender.Decrypt?.Invoke(new byte[size], expected).SequenceEqual(Inputs.Message(size)) == false)
                {
                    throw new InvalidDataException($"{contender.Name} does not decrypt {size} B.");
                }
            }
        }
    }

    private static Transform IntoOutput(Action<byte[], byte[]> call) => (output, input) =>
    {
        call(output, input);
        return output;
    };
}
