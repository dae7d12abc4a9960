using static ManagedChaCha.ChaChaState;

namespace ManagedChaCha;

/// <summary>
/// A seekable keystream, applied piece by piece. <c>CreateIncremental</c> on <see cref="ChaCha20"/>,
/// <see cref="OriginalChaCha20"/> or <see cref="XChaCha20"/> makes one. It is not thread-safe.
/// </summary>
/// <remarks>It authenticates nothing. Never encrypt two different bytes at one position.</remarks>
public sealed class IncrementalChaCha20 : IDisposable
{
    // Its buffer holds one block of keystream.
    private readonly PinnedState<ChaChaState> _start;
    private readonly ulong _length;
    private ulong? _cachedBlock;

    internal IncrementalChaCha20(ReadOnlySpan<byte> nonce, int nonceSize, ReadOnlySpan<byte> key, ulong counter)
    {
        Require.Size(nonce, nonceSize);
        Require.Size(key, ChaCha20.KeySize);
        _start = new(this, BlockSize);
        Create(out _start.Value, nonce, key, counter);
        ulong laterBlocks = StreamCipher.LastCounter(nonceSize) - counter;
        _length = laterBlocks < ulong.MaxValue / BlockSize ? (laterBlocks + 1) * BlockSize : ulong.MaxValue;
    }

    /// <summary>The offset in the keystream of the next byte, counted from the initial counter's block.</summary>
    public ulong Position { get; private set; }

    /// <summary>Moves to any byte of the keystream, in constant time.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The position is past the counter's last block.</exception>
    public void Seek(ulong position)
    {
        _ = _start.Value;
        if (position > _length)
        {
            throw Require.CounterWouldWrap(nameof(position));
        }

        Position = position;
    }

    /// <summary>Encrypts or decrypts the next bytes, into an output of the input's size.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong, or the counter would wrap.</exception>
    public void Update(Span<byte> output, ReadOnlySpan<byte> input)
    {
        _ = _start.Value;
        Require.Size(output, input.Length);
        Require.InPlaceOrApart(output, input);
        if ((ulong)input.Length > _length - Position)
        {
            throw Require.CounterWouldWrap(nameof(input));
        }

        int head = Math.Min(input.Length, -(int)Position & (BlockSize - 1));
        int tail = input.Length - ((input.Length - head) % BlockSize);
        XorWithinBlock(output[..head], input[..head]);
        XorFromBlock(output[head..tail], input[head..tail]);
        Position += (ulong)(tail - head);
        XorWithinBlock(output[tail..], input[tail..]);
    }

    /// <summary>Wipes the key and the keystream.</summary>
    public void Dispose() => _start.Dispose();

    private void XorWithinBlock(Span<byte> output, ReadOnlySpan<byte> input)
    {
        if (input.IsEmpty)
        {
            return;
        }

        Span<byte> keystream = _start.Buffer;
        if (_cachedBlock != Position / BlockSize)
        {
            keystream.Clear();
            XorFromBlock(keystream, keystream);
            _cachedBlock = Position / BlockSize;
        }

        keystream = keystream[(int)(Position % BlockSize)..];
        for (int i = 0; i < input.Length; i++)
        {
            output[i] = (byte)(input[i] ^ keystream[i]);
        }

        Position += (ulong)input.Length;
    }

    private void XorFromBlock(Span<byte> output, ReadOnlySpan<byte> input)
    {
        ChaChaState state = _start.Value;
        state.Counter += Position / BlockSize;
        Keystream.Xor(output, input, ref state);
        state.Wipe();
        StackMemory.WipeSpills();
    }
}
