using System.Diagnostics;

namespace ChaCha20BLAKE2;

/// <summary>Passes encrypted chunks on as they are, for a rekey. Only the last is checked, as it shows a cut.</summary>
internal sealed class CopyingPipeline(Stream source, Stream destination, Payload payload, EncryptedFileOptions options)
    : ChunkPipeline<ChunkResult>(BlockReader.OfCiphertext(source, payload.Layout), destination, options)
{
    protected override ChunkResult Transform(Block block, RentedBuffer output)
    {
        Debug.Assert(!payload.Layout.LastMayBeFull, "A full last chunk would have gone by unchecked.");
        int full = block.Bytes.Length / payload.Layout.SealedChunkSize;
        return block.EndsFile ? payload.Decrypt(output, 0, block.Skip(full, payload.Layout)) : default;
    }

    protected override ValueTask Deliver(Block block, ChunkResult result, IoMode io)
    {
        result.ThrowIfFaulty();
        return Write(block.Bytes, payload.Layout.PlaintextIn(block.Bytes.Length), io);
    }
}
