namespace ManagedChaCha;

/// <summary>
/// The counters of a pass. Its block i is <paramref name="Block"/> + i after the one that the state names, and
/// <paramref name="Jump"/> is added for its first block alone. That is how an AEAD's block 0 joins its last blocks.
/// </summary>
internal readonly record struct PassStart(uint Block, uint Jump = 0);
