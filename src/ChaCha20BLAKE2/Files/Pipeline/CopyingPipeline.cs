namespace ChaCha20BLAKE2;

/// <summary>Passes encrypted chunks on as they are, for a rekey.</summary>
internal sealed class CopyingPipeline(Stream source, Stream destination, EncryptedFileOptions options)
    : ChunkPipeline(source, destination, options)
{
    protected override int InputChunkSize => ChunkCipher.CiphertextSize;

    protected override (ReadOnlyMemory<byte> Bytes, ChunkResult Plaintext) Transform(Block block) =>
        (block.Input, new ChunkResult((int)ChunkLayout.PlaintextIn(block.Input.Length)));
}
