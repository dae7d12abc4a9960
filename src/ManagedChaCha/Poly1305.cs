namespace ManagedChaCha;

/// <summary>The one-time authenticator of RFC 8439.</summary>
/// <remarks>A key authenticates one message. Tags of two messages under one key let anyone forge more.</remarks>
public static class Poly1305
{
    /// <summary>The size of a key in bytes.</summary>
    public const int KeySize = 32;

    /// <summary>The size of a tag in bytes.</summary>
    public const int TagSize = 16;

    /// <summary>Authenticates a message.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong.</exception>
    public static void ComputeTag(Span<byte> tag, ReadOnlySpan<byte> message, ReadOnlySpan<byte> key)
    {
        Require.Size(tag, TagSize);
        Require.Size(key, KeySize);
        Require.InPlaceOrApart(tag, message);
        Require.InPlaceOrApart(tag, key);
        Poly1305State.Create(out Poly1305State state, key);
        state.Finish(tag, message);
        StackMemory.WipeSpills();
    }

    /// <summary>Checks a tag in constant time.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong.</exception>
    public static bool VerifyTag(ReadOnlySpan<byte> tag, ReadOnlySpan<byte> message, ReadOnlySpan<byte> key)
    {
        Require.Size(tag, TagSize);
        Span<byte> expected = stackalloc byte[TagSize];
        ComputeTag(expected, message, key);
        return Tags.MatchAndWipe(expected, tag);
    }
}
