using Shared;

namespace ManagedChaCha.Tests;

public sealed class TagsTests
{
    public static TheoryData<int> EveryLength => [.. Enumerable.Range(1, BLAKE2b.MaxHashSize)];

    [Theory, MemberData(nameof(EveryLength))]
    public void EveryBitCounts(int length)
    {
        byte[] tag = new Random(length).Bytes(length);
        Assert.True(MatchAndCheckWipe(tag, tag));
        for (int bit = 0; bit < 8 * length; bit++)
        {
            Assert.False(MatchAndCheckWipe(tag, tag.WithBitFlipped(bit)), $"Bit {bit}");
        }
    }

    /// <summary>A fold that added or XORed its words would let two differences cancel.</summary>
    [Fact]
    public void NoTwoDifferencesCancel()
    {
        byte[] tag = new Random(1).Bytes(20);
        for (int first = 0; first < 8 * tag.Length; first++)
        {
            for (int second = 0; second < first; second++)
            {
                Assert.False(MatchAndCheckWipe(tag, tag.WithBitFlipped(first).WithBitFlipped(second)));
            }
        }
    }

    [Theory, MemberData(nameof(EveryLength))]
    public void ATagOfAnotherLengthNeverMatches(int length)
    {
        Assert.False(MatchAndCheckWipe(new byte[length], new byte[length - 1]));
        Assert.False(MatchAndCheckWipe(new byte[length], new byte[length + 1]));
    }

    private static bool MatchAndCheckWipe(byte[] right, byte[] given)
    {
        byte[] expected = [.. right];
        bool equal = Tags.MatchAndWipe(expected, given);
        Assert.False(expected.AsSpan().ContainsAnyExcept((byte)0));
        return equal;
    }
}
