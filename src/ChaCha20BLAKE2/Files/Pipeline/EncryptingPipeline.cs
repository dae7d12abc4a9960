namespace ChaCha20BLAKE2;

internal sealed class EncryptingPipeline(
    Stream source, Stream destination, ChunkCipher cipher, EncryptedFileOptions options)
    : ChunkPipeline(source, destination, options)
{
    protected override int InputChunkSize => ChunkCipher.PlaintextSize;

    protected override (ReadOnlyMemory<byte> Bytes, ChunkResult Plaintext) Transform(Block block)
    {
        int written = cipher.Encrypt(block.Output.Span, block.Input.Span, block.FirstChunk, block.EndsFile);
        return (block.Output[..written], new ChunkResult(block.Input.Length));
    }
}
