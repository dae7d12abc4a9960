using System.Diagnostics.CodeAnalysis;
using Microsoft.Win32.SafeHandles;
using static ChaCha20BLAKE2.ChunkCipher;

namespace ChaCha20BLAKE2;

/// <summary>Chunks from anywhere in a stream that can seek, for any number of threads.</summary>
[SuppressMessage("Design", "CA1001", Justification = "Disposing the semaphore would strand the reads that wait on it.")]
internal sealed class SeekableChunkSource : IChunkSource
{
    private readonly Stream _source;
    private readonly SafeFileHandle? _file;
    private readonly SemaphoreSlim _turn = new(1);
    private readonly long _origin;
    private readonly long _ciphertextLength;
    private long _plaintextLength;
    private EncryptedFileException? _errorAtEnd;

    private SeekableChunkSource(Stream source)
    {
        _source = source;
        _origin = _source.Position - EncryptedFileHeader.Size;
        _ciphertextLength = _source.Length - _origin;

        // Reads at an offset need no lock. A subclass may change what is read, so it does not get this short cut.
        _file = _source.GetType() == typeof(FileStream) ? ((FileStream)_source).SafeFileHandle : null;
    }

    /// <summary>The length of the plaintext, once the last chunk has vouched for it.</summary>
    public long Length => _errorAtEnd is null ? _plaintextLength : throw _errorAtEnd;

    /// <summary>
    /// The source stands just after its header, which need not be at its start. The last chunk is checked now, so that
    /// <see cref="Length"/>, which cannot be async, needs no I/O; a fault in it waits for whoever asks.
    /// </summary>
    public static async ValueTask<SeekableChunkSource> Open(Stream source, ChunkCipher cipher, IoMode io)
    {
        var chunks = new SeekableChunkSource(source);
        using var window = new PlaintextWindow(cipher, capacity: 1);
        long last = ChunkLayout.LastChunk(chunks._ciphertextLength);
        chunks._errorAtEnd = await chunks.Read(window, last, 1, io).ConfigureAwait(false);
        chunks._plaintextLength = window.End;
        return chunks;
    }

    public async ValueTask<bool> Load(PlaintextWindow window, long position, int chunks, IoMode io)
    {
        EncryptedFileException? error = position < _plaintextLength
            ? await Read(window, position / PlaintextSize, chunks, io).ConfigureAwait(false)
            : _errorAtEnd;
        return window.Holds(position) || (error is null ? false : throw error);
    }

    private async ValueTask<EncryptedFileException?> Read(PlaintextWindow window, long first, int chunks, IoMode io)
    {
        long offset = ChunkLayout.OffsetOf(first);
        int wanted = chunks * CiphertextSize;
        using var ciphertext = new RentedBuffer((int)Math.Clamp(_ciphertextLength - offset, 0, wanted));
        int read = _file is null
            ? await FillFromStream(ciphertext.Memory, _origin + offset, io).ConfigureAwait(false)
            : await FillFromFile(_file, ciphertext.Memory, _origin + offset, io).ConfigureAwait(false);
        return window.Load(ciphertext.Span[..read], first, endsFile: read < wanted);
    }

    private async ValueTask<int> FillFromStream(Memory<byte> buffer, long position, IoMode io)
    {
        await io.Wait(_turn).ConfigureAwait(false);
        try
        {
            // A seek can be costly, as over HTTP, even to where the stream already stands.
            if (_source.Position != position)
            {
                _source.Position = position;
            }

            return await io.Fill(_source, buffer).ConfigureAwait(false);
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
