namespace ChaCha20BLAKE2;

/// <summary>One way to wrap the key of an age file. It knows nothing of the file key or the payload.</summary>
internal interface IAgeRecipient : IFileKey
{
    /// <summary>The type of its stanzas.</summary>
    string Type { get; }

    bool IsPostQuantum => false;

    /// <summary>Fills in a new wrapping key, and gives the arguments from which the identity derives it.</summary>
    ValueTask<string[]> Encapsulate(WrappingKey key, IoMode io);
}
