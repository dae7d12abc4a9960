namespace ManagedChaCha;

/// <summary>BLAKE2b of one message that comes in pieces. It is not thread-safe.</summary>
public sealed class IncrementalBLAKE2b : IDisposable
{
    private readonly PinnedState<BLAKE2bState> _state;
    private readonly int _size;

    /// <summary>Starts a plain hash of 1 to 64 bytes.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The size is wrong.</exception>
    public IncrementalBLAKE2b(int hashSize)
    {
        _state = new(this);
        _size = hashSize;
        BLAKE2bState.Start(out _state.Value, hashSize);
    }

    /// <summary>Starts a tag of 1 to 64 bytes under a key of 1 to 64 bytes.</summary>
    /// <remarks>A key or a tag under 16 bytes is accepted, but is too short to be safe.</remarks>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong.</exception>
    public IncrementalBLAKE2b(int tagSize, ReadOnlySpan<byte> key)
    {
        _state = new(this);
        _size = tagSize;
        BLAKE2bState.Start(out _state.Value, tagSize, key);
    }

    /// <summary>Adds the next bytes of the message.</summary>
    /// <exception cref="InvalidOperationException">The message is finished.</exception>
    public void Update(ReadOnlySpan<byte> message) => BLAKE2bState.Update(ref _state.Value, message);

    /// <summary>Ends the message and writes its hash or tag, of the size given at the start.</summary>
    /// <exception cref="InvalidOperationException">The message is finished.</exception>
    public void Finish(Span<byte> hash) => BLAKE2bState.Finish(hash, ref _state.Value);

    /// <summary>Ends the message and checks its tag, of the size given at the start, in constant time.</summary>
    /// <remarks>
    /// Unlike <see cref="BLAKE2b.VerifyTag"/>, it accepts a tag under 16 bytes, which a forger could guess. Never take
    /// the size from a tag that you received.
    /// </remarks>
    /// <exception cref="InvalidOperationException">The message is finished.</exception>
    public bool Verify(ReadOnlySpan<byte> tag)
    {
        Require.Size(tag, _size);
        Span<byte> expected = stackalloc byte[_size];
        Finish(expected);
        return Tags.MatchAndWipe(expected, tag);
    }

    /// <summary>Wipes the state.</summary>
    public void Dispose() => _state.Dispose();
}
