namespace ChaCha20BLAKE2;

/// <summary>Writes an encrypted file as lines of base64. It neither flushes nor closes its destination.</summary>
internal sealed class ArmorWriter(Stream destination, ArmorLines lines) : SequentialStream(FileAccess.Write)
{
    private readonly ArmorEncoder _encoder = new(lines);

    public override void Write(ReadOnlySpan<byte> buffer) =>
        IoMode.Result(IoMode.Sync(default).Write(destination, _encoder.Encode(buffer)));

    public override ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
        IoMode.Async(cancellationToken).Write(destination, _encoder.Encode(buffer.Span));

    /// <summary>Follows the file's last byte.</summary>
    public ValueTask End(IoMode io) => io.Write(destination, _encoder.End());

    protected override void Dispose(bool disposing)
    {
        _encoder.Dispose();
        base.Dispose(disposing);
    }
}
