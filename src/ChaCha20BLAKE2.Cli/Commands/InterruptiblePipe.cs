using System.Diagnostics;

namespace ChaCha20BLAKE2.Cli.Commands;

/// <summary>
/// Ctrl-C ends every program of a pipeline, and the end of the input may get here before .NET has run its signal
/// handler. Half of the data would then become a complete file. So the end is believed only after a moment.
/// </summary>
internal sealed class InterruptiblePipe(Stream pipe) : Stream
{
    private const int LongestWaitMs = 250;

    private readonly Stopwatch _running = Stopwatch.StartNew();

    public override bool CanRead => true;

    public override bool CanSeek => false;

    public override bool CanWrite => false;

    public override long Length => throw new NotSupportedException();

    public override long Position
    {
        get => throw new NotSupportedException();
        set => throw new NotSupportedException();
    }

    public override int Read(Span<byte> buffer)
    {
        int read = pipe.Read(buffer);
        if (read == 0)
        {
            // In proportion, so that a job too short for anyone to interrupt stays short.
            Interruption.Token.WaitHandle.WaitOne((int)Math.Min(_running.ElapsedMilliseconds / 8, LongestWaitMs));
            Interruption.Token.ThrowIfCancellationRequested();
        }

        return read;
    }

    public override int Read(byte[] buffer, int offset, int count) => Read(buffer.AsSpan(offset, count));

    public override void Flush()
    {
    }

    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

    public override void SetLength(long value) => throw new NotSupportedException();

    public override void Write(byte[] buffer, int offset, int count) => throw new NotSupportedException();
}
