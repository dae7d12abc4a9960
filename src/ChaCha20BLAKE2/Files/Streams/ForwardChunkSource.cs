using static ChaCha20BLAKE2.ChunkCipher;

namespace ChaCha20BLAKE2;

/// <summary>Chunks from a pipe or a socket, for one window that only moves forward.</summary>
internal sealed class ForwardChunkSource(Stream source) : IChunkSource, IDisposable
{
    private readonly RentedBuffer _ciphertext = new(GroupSize * CiphertextSize);
    private int _buffered;
    private long _nextChunk;
    private bool _ended;
    private EncryptedFileException? _errorAhead;

    public async ValueTask<bool> Load(PlaintextWindow window, long position, int chunks, IoMode io)
    {
        if (_errorAhead is null && !_ended)
        {
            // It asks for a whole group but waits for only one chunk, or it would hold back what the peer has flushed.
            while (_buffered < CiphertextSize && !_ended)
            {
                int read = await io.Read(source, _ciphertext.Memory[_buffered..]).ConfigureAwait(false);
                _buffered += read;
                _ended = read == 0;
            }

            int length = _ended ? _buffered : _buffered / CiphertextSize * CiphertextSize;
            _errorAhead = window.Load(_ciphertext.Span[..length], _nextChunk, _ended);
            _nextChunk += length / CiphertextSize;
            _ciphertext.Span[length.._buffered].CopyTo(_ciphertext.Span);
            _buffered -= length;
        }

        return window.Holds(position) || (_errorAhead is null ? false : throw _errorAhead);
    }

    public void Dispose() => _ciphertext.Dispose();
}
