namespace ChaCha20BLAKE2;

/// <summary>The work that Argon2id does on a passphrase. With a key both numbers are zero.</summary>
internal readonly record struct Argon2Cost(int Passes, int MemoryMiB)
{
    public const int MinPasses = 3;
    public const int MaxPasses = byte.MaxValue;
    public const int MinMemoryMiB = 8;

    /// <summary>The header has room for more, but Sodium.Core takes the size in bytes as an int.</summary>
    public const int MaxMemoryMiB = 2047;

    /// <summary>The cost for a new header: what the options say, else that of the header it replaces.</summary>
    public static Argon2Cost Choose(EncryptedFileOptions options, IFileHeader? replaced)
    {
        (int passes, int memoryMiB) = replaced is { Argon2.Passes: > 0 } ? replaced.Argon2 : (3, 256);
        var cost = new Argon2Cost(options.Argon2Passes ?? passes, options.Argon2MemoryMiB ?? memoryMiB);
        if (cost.RefusalUnder(options) is { } refusal)
        {
            throw new ArgumentException(
                $"The same options could not open a file that takes {cost}. " +
                "Raise MaxArgon2Passes or MaxArgon2MemoryMiB, here and wherever the file is read.",
                nameof(options),
                refusal);
        }

        return cost;
    }

    /// <summary>Null if the options allow it.</summary>
    public EncryptedFileException? RefusalUnder(EncryptedFileOptions options)
    {
        var limit = new Argon2Cost(options.MaxArgon2Passes, options.MaxArgon2MemoryMiB);
        if (Passes <= limit.Passes && MemoryMiB <= limit.MemoryMiB)
        {
            return null;
        }

        return new(EncryptedFileError.CostOverLimit, $"The file asks Argon2id for {this}, and the limit is {limit}.")
        {
            OptionName = Passes > limit.Passes ? nameof(options.MaxArgon2Passes) : nameof(options.MaxArgon2MemoryMiB),
        };
    }

    public override string ToString() => $"{Passes} passes over {MemoryMiB} MiB";
}
