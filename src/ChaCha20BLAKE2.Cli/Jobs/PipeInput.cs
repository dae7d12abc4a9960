using System.Diagnostics;

namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>Input that may stall, and whose end may be that of a producer that was interrupted.</summary>
internal sealed class PipeInput(Stream stream) : SequentialStream(FileAccess.Read)
{
    private const int LongestWaitMs = 250;

    private readonly HandleStream _pipe = Pipes.Enlarge(
        stream as HandleStream ?? new(((FileStream)stream).SafeFileHandle, FileAccess.Read, "the input"));

    private readonly Stopwatch _running = Stopwatch.StartNew();
    private bool _ended;

    /// <summary>
    /// Ctrl-C ends every program of a pipeline, and the end of the input may get here before .NET has run its signal
    /// handler. Half of the data would then become a complete file. With this, the end is believed only after a moment.
    /// </summary>
    public bool DoubtsTheEnd { get; set; }

    public override int Read(Span<byte> buffer) => Read(buffer, CancellationToken.None);

    /// <summary>Blocks, which spares a change of thread for each read, but heeds the token.</summary>
    public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
        new(Read(buffer.Span, cancellationToken));

    protected override void Dispose(bool disposing)
    {
        stream.Dispose();
        base.Dispose(disposing);
    }

    private int Read(Span<byte> buffer, CancellationToken token)
    {
        int read = _ended ? 0 : _pipe.Read(buffer, token);
        if (read == 0 && !buffer.IsEmpty)
        {
            if (DoubtsTheEnd && !_ended)
            {
                // In proportion, so that a job too short for anyone to interrupt stays short.
                Interruption.Token.WaitHandle.WaitOne((int)Math.Min(_running.ElapsedMilliseconds / 8, LongestWaitMs));
            }

            _ended = true;
            Interruption.Token.ThrowIfCancellationRequested();
        }

        return read;
    }
}
