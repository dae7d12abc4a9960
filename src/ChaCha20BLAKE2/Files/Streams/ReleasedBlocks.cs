using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaCha20BLAKE2;

/// <summary>
/// Keeps a digest of the tags of each block that was released. A block that is encrypted again has the same nonces, so
/// it may be released again only if it is the same.
/// </summary>
internal sealed class ReleasedBlocks(PayloadLayout layout)
{
    // For each TiB that is 64 MiB with .cb2's blocks of 256 KiB, and 86 MiB with age's of 192 KiB.
    private const int DigestSize = 16;
    private const int DigestsInPage = 256;

    // In pages, so that a seek far ahead costs nothing for the blocks that it passes.
    private readonly Dictionary<long, byte[]> _pages = [];

    /// <summary>Records a block that is new, and compares one that is not.</summary>
    /// <returns>Whether it may be released.</returns>
    public bool Admit(long number, ReadOnlySpan<byte> ciphertext)
    {
        Span<byte> digest = stackalloc byte[DigestSize];
        DigestTags(digest, ciphertext);

        // A slot that starts with zero is one that was never filled.
        digest[0] |= 1;
        Span<byte> slot = SlotOf(number);
        if (slot[0] == 0)
        {
            digest.CopyTo(slot);
        }

        return Tags.MatchAndWipe(digest, slot);
    }

    private void DigestTags(Span<byte> digest, ReadOnlySpan<byte> ciphertext)
    {
        Span<byte> tags = stackalloc byte[layout.ChunksPerBlock * layout.TagSize];
        int length = 0;
        for (; !ciphertext.IsEmpty; length += layout.TagSize)
        {
            ReadOnlySpan<byte> chunk = ciphertext[..Math.Min(ciphertext.Length, layout.SealedChunkSize)];
            chunk[^layout.TagSize..].CopyTo(tags[length..]);
            ciphertext = ciphertext[chunk.Length..];
        }

        BLAKE2b.ComputeHash(digest, tags[..length]);

        // A second Poly1305 tag under one nonce would give its key away.
        CryptographicOperations.ZeroMemory(tags);
    }

    private Span<byte> SlotOf(long number)
    {
        (long pageNumber, long index) = Math.DivRem(number, DigestsInPage);
        if (!_pages.TryGetValue(pageNumber, out byte[]? page))
        {
            page = new byte[DigestsInPage * DigestSize];
            _pages.Add(pageNumber, page);
        }

        return page.AsSpan((int)index * DigestSize, DigestSize);
    }
}
