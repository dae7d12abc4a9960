namespace ManagedChaCha;

/// <summary>
/// Words 8 to 11 of a ChaCha or BLAKE2b working state. With 16 registers the state and its temporaries do not fit, and
/// the JIT would spill words that are needed at once. Kept apart, these four can be placed in memory: each is written
/// well before it is next read, and the trip costs no time.
/// </summary>
internal struct Row<T>
{
    public T W8, W9, W10, W11;
}
