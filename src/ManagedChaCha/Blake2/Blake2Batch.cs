using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Security.Cryptography;
using static ManagedChaCha.Blake2Constants;

namespace ManagedChaCha;

/// <summary>
/// Hashes a batch, whose arguments are already checked. Each kernel takes as many full groups as it can, and leaves
/// the rest to the next narrower one.
/// </summary>
internal readonly unsafe ref struct Blake2Batch(Span<byte> hashes, MessageBatch messages, ReadOnlySpan<byte> keys)
{
    private const int WidestVector = 64;

    private readonly Span<byte> _hashes = hashes;
    private readonly MessageBatch _messages = messages;
    private readonly ReadOnlySpan<byte> _keys = keys;
    private readonly int _hashSize = hashes.Length / messages.Count;
    private readonly int _keySize = keys.Length / messages.Count;

    public void Hash()
    {
        Kernels.RequireLittleEndian();
        Kernel kernel = Kernels.BLAKE2bBatch;
        int next = 0;
        for (; kernel >= Kernel.Vector512 && _messages.Count - next >= 8; next += 8)
        {
            HashGroup<Blake2Lanes512, Vector512<ulong>>(next);
        }

        for (; kernel >= Kernel.Vector256 && _messages.Count - next >= 4; next += 4)
        {
            HashGroup<Blake2Lanes256, Vector256<ulong>>(next);
        }

        for (; kernel >= Kernel.Vector128 && _messages.Count - next >= 2; next += 2)
        {
            HashGroup<Blake2Lanes128, Vector128<ulong>>(next);
        }

        for (; next < _messages.Count; next++)
        {
            HashOne(next);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private void HashGroup<TLanes, T>(int first)
        where TLanes : struct, IBlake2Lanes<T>
        where T : unmanaged
    {
        // The chain values, the transposed block, and a block for each lane where one has to be put together.
        const int ScratchSize = (8 + 16 + 16) * WidestVector;
        int lanes = Blake2LaneKernel<TLanes, T>.Lanes;
        byte* scratch = stackalloc byte[ScratchSize + WidestVector];
        T* chain = (T*)(((nuint)scratch + WidestVector) & ~(nuint)(WidestVector - 1));
        T* words = chain + 8;
        byte* blocks = (byte*)(words + 16);
        Span<byte> assembled = new(blocks, lanes * BlockSize);

        for (int i = 0; i < 8; i++)
        {
            chain[i] = TLanes.Broadcast(IV[i] ^ (i == 0 ? Parameters(_hashSize, _keySize) : 0));
        }

        long total = (long)_messages.Length + _messages.Suffix.Length;
        ulong keyBytes = _keySize > 0 ? BlockSize : 0u;
        if (_keySize > 0)
        {
            assembled.Clear();
            for (int lane = 0; lane < lanes; lane++)
            {
                Key(first + lane).CopyTo(assembled[(lane * BlockSize)..]);
            }

            Blake2LaneKernel<TLanes, T>.Compress(chain, words, blocks, BlockSize, keyBytes, last: total == 0);
        }

        fixed (byte* start = _messages[first])
        {
            // An empty message with no key is still one block.
            for (long offset = 0; offset < total || (offset == 0 && _keySize == 0); offset += BlockSize)
            {
                long end = offset + BlockSize;
                ulong count = keyBytes + (ulong)Math.Min(end, total);
                if (end <= _messages.Length)
                {
                    Blake2LaneKernel<TLanes, T>.Compress(
                        chain, words, start + offset, _messages.Stride, count, last: end >= total);
                }
                else
                {
                    Assemble(assembled, first, offset);
                    Blake2LaneKernel<TLanes, T>.Compress(chain, words, blocks, BlockSize, count, last: end >= total);
                }
            }
        }

        for (int lane = 0; lane < lanes; lane++)
        {
            for (int i = 0; i < 8; i++)
            {
                ((ulong*)blocks)[i] = ((ulong*)(chain + i))[lane];
            }

            assembled[.._hashSize].CopyTo(_hashes[((first + lane) * _hashSize)..]);
        }

        CryptographicOperations.ZeroMemory(new Span<byte>(scratch, ScratchSize + WidestVector));
    }

    /// <summary>Builds each lane's block at an offset from the end of its message, the suffix and zeros.</summary>
    private void Assemble(Span<byte> blocks, int first, long offset)
    {
        int inMessage = (int)Math.Min(offset, _messages.Length);
        ReadOnlySpan<byte> suffix = _messages.Suffix[(int)(offset - inMessage)..];
        blocks.Clear();
        for (int lane = 0; lane < blocks.Length / BlockSize; lane++)
        {
            Span<byte> block = blocks.Slice(lane * BlockSize, BlockSize);
            ReadOnlySpan<byte> rest = _messages[first + lane][inMessage..];
            rest.CopyTo(block);
            suffix[..Math.Min(suffix.Length, BlockSize - rest.Length)].CopyTo(block[rest.Length..]);
        }
    }

    private void HashOne(int index)
    {
        BLAKE2bState state;
        if (_keySize > 0)
        {
            BLAKE2bState.Start(out state, _hashSize, Key(index));
        }
        else
        {
            BLAKE2bState.Start(out state, _hashSize);
        }

        BLAKE2bState.Update(ref state, _messages[index]);
        BLAKE2bState.Update(ref state, _messages.Suffix);
        BLAKE2bState.Finish(_hashes.Slice(index * _hashSize, _hashSize), ref state);
    }

    private ReadOnlySpan<byte> Key(int index) => _keys.Slice(index * _keySize, _keySize);
}
