using System.Runtime.CompilerServices;
using System.Security.Cryptography;
using static ManagedChaCha.Blake2Constants;

namespace ManagedChaCha;

/// <summary>
/// A BLAKE2b computation in progress, for callers that must not allocate; others can use
/// <see cref="IncrementalBLAKE2b"/>. A copy forks the computation, so one keyed state can start many messages.
/// </summary>
/// <remarks>
/// The methods are static and take a <see langword="ref"/>, so the compiler refuses to update a hidden copy.
/// <see cref="Finish"/> wipes a state; wipe one that you abandon.
/// </remarks>
public unsafe partial struct BLAKE2bState
{
    private fixed ulong _chain[8];
    private fixed byte _buffer[BlockSize];
    private ulong _compressed;
    private int _buffered;
    private byte _hashSize;
    private byte _keySize;

    /// <summary>Starts a plain hash of 1 to 64 bytes.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The size is wrong.</exception>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Start(out BLAKE2bState state, int hashSize)
    {
        Require.SizeBetween(hashSize, 1, BLAKE2b.MaxHashSize, nameof(hashSize));
        state = default;
        state.Reset(hashSize, 0);
    }

    /// <summary>Starts a tag of 1 to 64 bytes under a key of 1 to 64 bytes.</summary>
    /// <remarks>A key or a tag under 16 bytes is accepted, but is too short to be safe.</remarks>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong.</exception>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Start(out BLAKE2bState state, int tagSize, ReadOnlySpan<byte> key)
    {
        Require.SizeBetween(tagSize, 1, BLAKE2b.MaxHashSize, nameof(tagSize));
        Require.SizeBetween(key.Length, 1, BLAKE2b.MaxKeySize, nameof(key));
        state = default;
        state.Reset(tagSize, key.Length);

        // The key block is compressed now, so that copies of this state need not. Finish undoes it if nothing follows.
        fixed (BLAKE2bState* self = &state)
        {
            key.CopyTo(new Span<byte>(self->_buffer, BlockSize));
            Compress(self->_chain, self->_buffer, blocks: 1, self->_compressed = BlockSize, last: false);
        }
    }

    /// <summary>Adds the next bytes of the message.</summary>
    /// <exception cref="InvalidOperationException">The state is finished, or was never started.</exception>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Update(ref BLAKE2bState state, ReadOnlySpan<byte> message)
    {
        state.RequireStarted();
        fixed (BLAKE2bState* self = &state)
        fixed (byte* start = message)
        {
            // The last block is compressed differently, so a full block waits until another byte follows it.
            int done = 0;
            int free = BlockSize - self->_buffered;
            if (message.Length > free && free < BlockSize)
            {
                message[..free].CopyTo(new Span<byte>(self->_buffer + self->_buffered, free));
                Compress(self->_chain, self->_buffer, blocks: 1, self->_compressed += BlockSize, last: false);
                done = free;
                self->_buffered = 0;
            }

            if (message.Length - done > BlockSize)
            {
                int blocks = (message.Length - done - 1) / BlockSize;
                Compress(self->_chain, start + done, blocks, self->_compressed + BlockSize, last: false);
                self->_compressed += (ulong)blocks * BlockSize;
                done += blocks * BlockSize;
            }

            message[done..].CopyTo(new Span<byte>(self->_buffer, BlockSize)[self->_buffered..]);
            self->_buffered += message.Length - done;
        }
    }

    /// <summary>
    /// Encrypts from block 0, with <see cref="OriginalChaCha20"/> for an 8-byte nonce and <see cref="XChaCha20"/> for
    /// a 24-byte one, and adds the ciphertext to the message. On long input it is quicker than the two calls.
    /// </summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong.</exception>
    /// <exception cref="InvalidOperationException">The state is finished, or was never started.</exception>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void EncryptAndUpdate(
        Span<byte> ciphertext,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ref BLAKE2bState state)
    {
        state.RequireStarted();
        int nonceSize = nonce.Length == OriginalChaCha20.NonceSize ? OriginalChaCha20.NonceSize : XChaCha20.NonceSize;
        Require.CipherArguments(ciphertext, plaintext, nonce, nonceSize, key, nameof(ciphertext), nameof(plaintext));

        ChaChaState.Create(out ChaChaState cipher, nonce, key, counter: 0);
        (int encrypted, int hashed) = EncryptWhileHashing(ciphertext, plaintext, &cipher, ref state);
        Keystream.Xor(ciphertext[encrypted..], plaintext[encrypted..], ref cipher);
        cipher.Wipe();
        Update(ref state, ciphertext[hashed..]);
    }

    /// <summary>Writes the hash or tag, of the size given at the start, and wipes the state.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The size is wrong.</exception>
    /// <exception cref="InvalidOperationException">The state is finished, or was never started.</exception>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Finish(Span<byte> hash, ref BLAKE2bState state)
    {
        state.RequireStarted();
        Require.Size(hash, state._hashSize);
        fixed (BLAKE2bState* self = &state)
        {
            if (self->_buffered == 0 && self->_keySize > 0)
            {
                // The message is empty, so the key block, which is still in the buffer, is the last one.
                self->Reset(self->_hashSize, self->_keySize);
                self->_buffered = BlockSize;
            }

            new Span<byte>(self->_buffer, BlockSize)[self->_buffered..].Clear();
            Compress(self->_chain, self->_buffer, blocks: 1, self->_compressed + (uint)self->_buffered, last: true);
            new ReadOnlySpan<byte>(self->_chain, hash.Length).CopyTo(hash);
            CryptographicOperations.ZeroMemory(new Span<byte>(self, sizeof(BLAKE2bState)));
        }
    }

    private static partial void Compress(ulong* chain, byte* block, int blocks, ulong count, bool last);

    /// <summary>
    /// Encrypts and hashes the start of a message side by side, where that pays. The cipher's counter follows along.
    /// </summary>
    /// <returns>The bytes encrypted, and the bytes of those that are hashed.</returns>
    private static partial (int Encrypted, int Hashed) EncryptWhileHashing(
        Span<byte> ciphertext, ReadOnlySpan<byte> plaintext, ChaChaState* cipher, ref BLAKE2bState state);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Reset(int hashSize, int keySize)
    {
        Kernels.RequireLittleEndian();
        fixed (ulong* chain = _chain)
        {
            IV.CopyTo(new Span<ulong>(chain, 8));
        }

        _chain[0] ^= Parameters(hashSize, keySize);
        _hashSize = (byte)hashSize;
        _keySize = (byte)keySize;
        _compressed = 0;
    }

    private readonly void RequireStarted()
    {
        if (_hashSize == 0)
        {
            throw new InvalidOperationException("This BLAKE2b computation is finished, or was never started.");
        }
    }
}
