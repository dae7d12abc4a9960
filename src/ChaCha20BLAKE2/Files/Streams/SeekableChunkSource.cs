using System.Diagnostics.CodeAnalysis;
using Microsoft.Win32.SafeHandles;

namespace ChaCha20BLAKE2;

/// <summary>Chunks from anywhere in a stream that can seek, for any number of threads.</summary>
[SuppressMessage("Design", "CA1001", Justification = "Disposing the semaphore would strand the reads that wait on it.")]
internal sealed class SeekableChunkSource(Stream source, PayloadLayout layout) : IChunkSource
{
    // Reads at an offset need no lock. A subclass may change what is read, so it does not get this short cut.
    private readonly SafeFileHandle? _file =
        source.GetType() == typeof(FileStream) ? ((FileStream)source).SafeFileHandle : null;

    private readonly SemaphoreSlim _turn = new(1);
    private readonly long _origin = source.Position - layout.Start;
    private readonly long _ciphertextLength = source.Length - source.Position + layout.Start;
    private long _plaintextLength;
    private ChunkResult _end;

    /// <summary>The length of the plaintext, if the last chunk has vouched for it.</summary>
    public long GetLength()
    {
        _end.ThrowIfFaulty();
        return _plaintextLength;
    }

    /// <summary>
    /// The source stands just after its header, which need not be at its start. The last chunk is checked now, so that
    /// the length, which cannot be async, needs no I/O; a fault in it waits for whoever asks.
    /// </summary>
    public static async ValueTask<SeekableChunkSource> Open(Stream source, Payload payload, IoMode io)
    {
        var chunks = new SeekableChunkSource(source, payload.Layout);
        using var window = new PlaintextWindow(payload);
        long last = payload.Layout.LastChunk(chunks._ciphertextLength);

        // A stub too short to be a chunk was left by a cut, or added after a full last chunk. The one before tells.
        bool isStub = !payload.Layout.Allows(last, chunks._ciphertextLength - payload.Layout.OffsetOf(last));
        int before = isStub && last > 0 ? 1 : 0;
        await chunks.Read(window, last - before, 1 + before, io).ConfigureAwait(false);
        chunks._plaintextLength = window.End;
        chunks._end = new(0, Error: window.Error);
        return chunks;
    }

    public async ValueTask<bool> Load(PlaintextWindow window, long position, int chunks, IoMode io)
    {
        if (position >= _plaintextLength)
        {
            _end.ThrowIfFaulty();
            return false;
        }

        if (position != window.End || window.Error is null)
        {
            await Read(window, position / layout.ChunkSize, chunks, io).ConfigureAwait(false);
        }

        return window.Reaches(position);
    }

    private async ValueTask Read(PlaintextWindow window, long first, int chunks, IoMode io)
    {
        long offset = layout.OffsetOf(first);
        long left = Math.Max(0, _ciphertextLength - offset);
        using var buffer = new RentedBuffer();
        Memory<byte> ciphertext = buffer.Reserve((int)Math.Min(left, chunks * layout.SealedChunkSize));
        int read = _file is null
            ? await FillFromStream(ciphertext, _origin + offset, io).ConfigureAwait(false)
            : await FillFromFile(_file, ciphertext, _origin + offset, io).ConfigureAwait(false);
        bool endsFile = read == left || read < ciphertext.Length;
        window.Load(new Block(first, ciphertext[..read], endsFile), moreFollows: !endsFile);
    }

    private async ValueTask<int> FillFromStream(Memory<byte> buffer, long position, IoMode io)
    {
        await io.Wait(_turn).ConfigureAwait(false);
        try
        {
            // A seek can be costly, as over HTTP, even to where the stream already stands.
            if (source.Position != position)
            {
                source.Position = position;
            }

            return await io.Fill(source, buffer).ConfigureAwait(false);
        }
        finally
        {
            _turn.Release();
        }
    }

    private static async ValueTask<int> FillFromFile(SafeFileHandle file, Memory<byte> buffer, long position, IoMode io)
    {
        int filled = 0;
        for (int read = -1; read != 0 && filled < buffer.Length; filled += read)
        {
            Memory<byte> rest = buffer[filled..];
            read = io.IsAsync
                ? await RandomAccess.ReadAsync(file, rest, position + filled, io.Token).ConfigureAwait(false)
                : RandomAccess.Read(file, rest.Span, position + filled);
        }

        return filled;
    }
}
