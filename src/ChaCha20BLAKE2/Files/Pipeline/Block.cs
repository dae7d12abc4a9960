namespace ChaCha20BLAKE2;

/// <summary>A run of chunks that one worker has read.</summary>
/// <param name="FirstChunk">The number of its first chunk in the file.</param>
/// <param name="Input">The bytes read.</param>
/// <param name="Output">Room for as many chunks.</param>
/// <param name="EndsFile">Whether the source ended here.</param>
internal readonly record struct Block(long FirstChunk, ReadOnlyMemory<byte> Input, Memory<byte> Output, bool EndsFile);
