namespace ChaCha20BLAKE2;

/// <summary>A part of a file's plaintext.</summary>
public readonly struct PlaintextRange
{
    /// <summary>Where it starts, in bytes.</summary>
    public long Offset { get; internal init; }

    /// <summary>How many bytes it has.</summary>
    public long Length { get; internal init; }
}
