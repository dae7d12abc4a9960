using System.Runtime.CompilerServices;
using static ManagedChaCha.ChaChaState;

namespace ManagedChaCha;

/// <summary>
/// A seekable keystream, applied piece by piece. <c>CreateIncremental</c> on <see cref="ChaCha20"/>,
/// <see cref="OriginalChaCha20"/> or <see cref="XChaCha20"/> makes one. It is not thread-safe.
/// </summary>
/// <remarks>It authenticates nothing. Never encrypt two different bytes at one position.</remarks>
public sealed class IncrementalChaCha20 : IDisposable
{
    private readonly PinnedState<Secrets> _secrets;
    private readonly ulong _length;
    private ulong? _cachedBlock;

    internal IncrementalChaCha20(ReadOnlySpan<byte> nonce, int nonceSize, ReadOnlySpan<byte> key, ulong counter)
    {
        Require.Size(nonce, nonceSize);
        Require.Size(key, ChaCha20.KeySize);
        _secrets = new(this);
        Create(out _secrets.Value.Start, nonce, key, counter);
        _length = ulong.CreateSaturating(((UInt128)(StreamCipher.LastCounter(nonceSize) - counter) + 1) * BlockSize);
    }

    /// <summary>The offset in the keystream of the next byte, counted from the initial counter's block.</summary>
    public ulong Position { get; private set; }

    /// <summary>Moves to any byte of the keystream, in constant time.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The position is past the counter's last block.</exception>
    public void Seek(ulong position)
    {
        _ = _secrets.Value;
        Position = position <= _length ? position : throw Require.CounterWouldWrap(nameof(position));
    }

    /// <summary>Encrypts or decrypts the next bytes, into an output of the input's size.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong, or the counter would wrap.</exception>
    public void Update(Span<byte> output, ReadOnlySpan<byte> input)
    {
        ref Secrets secrets = ref _secrets.Value;
        Require.Size(output, input.Length);
        Require.InPlaceOrApart(output, input);
        if ((ulong)input.Length > _length - Position)
        {
            throw Require.CounterWouldWrap(nameof(input));
        }

        int head = Math.Min(input.Length, -(int)Position & (BlockSize - 1));
        int tail = input.Length - ((input.Length - head) % BlockSize);
        XorWithinBlock(output[..head], input[..head], ref secrets);
        XorFromBlock(output[head..tail], input[head..tail], secrets.Start);
        Position += (ulong)(tail - head);
        XorWithinBlock(output[tail..], input[tail..], ref secrets);
    }

    /// <summary>Wipes the key and the keystream.</summary>
    public void Dispose() => _secrets.Dispose();

    private void XorWithinBlock(Span<byte> output, ReadOnlySpan<byte> input, ref Secrets secrets)
    {
        if (input.IsEmpty)
        {
            return;
        }

        Span<byte> keystream = secrets.Keystream;
        if (_cachedBlock != Position / BlockSize)
        {
            keystream.Clear();
            XorFromBlock(keystream, keystream, secrets.Start);
            _cachedBlock = Position / BlockSize;
        }

        keystream = keystream[(int)(Position % BlockSize)..];
        for (int i = 0; i < input.Length; i++)
        {
            output[i] = (byte)(input[i] ^ keystream[i]);
        }

        Position += (ulong)input.Length;
    }

    private void XorFromBlock(Span<byte> output, ReadOnlySpan<byte> input, in ChaChaState start)
    {
        ChaChaState state = start;
        state.Advance(Position / BlockSize);
        Keystream.Xor(output, input, ref state);
        state.Wipe();
    }

    private struct Secrets
    {
        public ChaChaState Start;
        public Block Keystream;
    }

    [InlineArray(BlockSize)]
    private struct Block
    {
        private byte _first;
    }
}
