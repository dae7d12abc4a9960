namespace TestKit;

/// <summary>The promises that every span method makes, as assertions.</summary>
public static class Expect
{
    /// <summary>Equality with a message that names the case, for tests that loop over thousands.</summary>
    public static void Same(ReadOnlySpan<byte> expected, ReadOnlySpan<byte> actual, string what)
    {
        if (!expected.SequenceEqual(actual))
        {
            Assert.Fail($"{what}: expected {expected.Length} bytes and got {actual.Length}, "
                + $"which first differ at offset {expected.CommonPrefixLength(actual)}.");
        }
    }

    /// <summary>The call refuses a size, and names the parameter and the size that it wants.</summary>
    public static void WrongSize(string parameter, object wanted, Action call)
    {
        ArgumentOutOfRangeException error = Assert.Throws<ArgumentOutOfRangeException>(parameter, call);
        Assert.Matches($@"^{parameter} must be {wanted} bytes", error.Message);
    }

    /// <summary>The call refuses a buffer that is empty, a byte short or a byte long.</summary>
    public static void ExactSize(string parameter, int size, Action<byte[]> call)
    {
        call(new byte[size]);
        foreach (int wrong in (int[])[0, size - 1, size + 1])
        {
            WrongSize(parameter, size, () => call(new byte[wrong]));
        }
    }

    /// <summary>The call, given one buffer to cut its arguments from, refuses them and changes nothing.</summary>
    public static void OverlapRefused(string parameter, Action<byte[]> call)
    {
        byte[] buffer = KnownAnswer.Pattern(1024);
        ArgumentException error = Assert.Throws<ArgumentException>(parameter, () => call(buffer));
        Assert.Contains("overlap", error.Message, StringComparison.Ordinal);
        Assert.Equal(KnownAnswer.Pattern(1024), buffer);
    }

    public static void NoAllocation(Action call) => Assert.Equal(0, Allocation.LeastOf(call));
}
