using System.Collections;
using System.Diagnostics;
using System.Reflection;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2.Tests;

public sealed class KeyRingTests
{
    internal const string A = "c9b4270b9a50ed4cf579a0d0d1eb88cc409bafa69a5e9f88b5604b50f20fe76a", IdOfA = "ac26b9e2";
    internal const string B = "4e4c17eab7f00fba46bf58536a89e2c89143db533056b7929fe69f110711aa73", IdOfB = "9fe65e72";

    [Theory]
    [InlineData($"{A},{B}"), InlineData($" {A} , {B} ,"), InlineData($"{A}\t{B}"), InlineData($"{A}\u00A0{B}")]
    [InlineData($"\uFEFF{A}\r\n\r\n{B}\r\n"), InlineData($"# new\r{A}# was {B}, once\n{B} # old")]
    [InlineData($"{A},{A},{B},{A},{B}")]
    public void ARingIsReadAsPeopleWriteIt(string text)
    {
        using KeyRing ring = KeyRing.Parse(text), upper = KeyRing.Parse(text.ToUpperInvariant());
        Assert.Equal([IdOfA, IdOfB], ring.KeyIds);
        Assert.Equal([IdOfA, IdOfB], upper.KeyIds);
        using Secret keys = ring.CopyKeys("test");
        using SecretLease lease = keys.Lease();
        Assert.Equal(Convert.FromHexString(A + B), lease.Bytes.ToArray());
    }

    [Theory]
    [InlineData("", "has no key"), InlineData($"# {A}", "has no key")]
    [InlineData($"{A}0", "Key 1 of the key ring, on line 1, must be 64 hex digits, but has 65.")]
    [InlineData($"{A}{B}", "but has 128."), InlineData($"\"{A}\"", "other characters")]
    [InlineData($"{A}\r\n\r\n{B} old", "Key 3 of the key ring, on line 3,")]
    public void ABadRingIsRefusedWithoutQuotingIt(string text, string cause)
    {
        string error = Assert.Throws<FormatException>(() => KeyRing.Parse(text)).ToString();
        Assert.Contains(cause, error, StringComparison.Ordinal);
        Assert.DoesNotContain(A[..8], error, StringComparison.Ordinal);
    }

    [Fact]
    public void TwoKeysWithOneIdAreRefused()
    {
        // The first collision among the numbers from zero up.
        string text = $"{89409:x64},{101290:x64}";
        Assert.Contains("id 11bdd78c", Assert.Throws<FormatException>(() => KeyRing.Parse(text)).Message);
    }

    [Fact]
    public void KeysAsBytesAreCopiedAndWorkAsTheirTextDoes()
    {
        byte[] a = Convert.FromHexString(A), b = Convert.FromHexString(B);
        using KeyRing ring = KeyRing.FromKeys(a, b, a), parsed = KeyRing.Parse(B);
        using LookupKey lookup = LookupKey.FromKey(a), parsedLookup = LookupKey.Parse(A);
        Assert.Equal(A + B, Convert.ToHexString([.. a, .. b]), ignoreCase: true);
        Array.Clear(a);
        Array.Clear(b);

        Assert.Equal([IdOfA, IdOfB], ring.KeyIds);
        Assert.Equal([7], ring.For("note").Open(parsed.For("note").Seal([7])));
        Assert.Equal(parsedLookup.Digest("note", "x"), lookup.Digest("note", "x"));
    }

    [Fact]
    public void BadKeysAsBytesAreRefused()
    {
        Assert.Throws<ArgumentException>("keys", () => KeyRing.FromKeys());
        Assert.Throws<ArgumentNullException>("keys", () => KeyRing.FromKeys(null!));
        Assert.Throws<ArgumentNullException>("keys", () => KeyRing.FromKeys(new byte[32], null!));
        Assert.Throws<ArgumentOutOfRangeException>("keys", () => KeyRing.FromKeys(new byte[32], new byte[64]));
        Assert.Throws<ArgumentOutOfRangeException>("key", () => LookupKey.FromKey(new byte[31]));

        byte[][] clashing = [Convert.FromHexString($"{89409:x64}"), Convert.FromHexString($"{101290:x64}")];
        Assert.Contains("11bdd78c", Assert.Throws<ArgumentException>("keys", () => KeyRing.FromKeys(clashing)).Message);
    }

    [Fact]
    public void APrefixNamesTheFirstKey()
    {
        using KeyRing ring = KeyRing.Parse($"{B},{A}");
        byte[] prefix = ring.GetBoxPrefix();
        Assert.Equal(Convert.FromHexString($"01{IdOfB}"), prefix);
        Assert.Equal(prefix, ring.For("note").Seal([1]).Take(prefix.Length));
        Assert.True(KeyRing.TryGetKeyId(prefix, out string? id));
        Assert.Equal(IdOfB, id);
        Assert.False(KeyRing.TryGetKeyId(prefix.AsSpan(0, 4), out _));
        Assert.False(KeyRing.TryGetKeyId("plain"u8, out _));
    }

    [Fact]
    public void TheFirstKeySealsAndAllOpen()
    {
        using KeyRing old = KeyRing.Parse(A), both = KeyRing.Parse($"{B},{A}"), fresh = KeyRing.Parse(B);
        byte[] box = old.For("note").Seal([1, 2]), resealed = both.For("note").Seal(both.For("note").Open(box));
        Assert.Equal([true, false], [both.NeedsReseal(box), both.NeedsReseal(resealed)]);
        Assert.True(both.NeedsReseal(old.For("note").SealText("x")));
        Assert.Equal([IdOfA, IdOfB], [KeyRing.KeyIdOf(box), KeyRing.KeyIdOf(resealed)]);
        Assert.Equal([1, 2], fresh.For("note").Open(resealed));

        string error = Assert.Throws<CryptographicException>(() => fresh.For("note").Open(box)).Message;
        Assert.Matches($"key {IdOfA}, which is not in the ring. The ring has {IdOfB}", error);
        Assert.Throws<CryptographicException>(() => both.NeedsReseal(new byte[61]));
    }

    [Fact]
    public void ANullOrBrokenTextIsRefused()
    {
        using KeyRing ring = KeyRing.Parse(A);
        using LookupKey lookup = LookupKey.Parse(B);
        Assert.Throws<ArgumentNullException>("text", () => KeyRing.Parse(null!));
        Assert.Throws<ArgumentNullException>("text", () => LookupKey.Parse(null!));
        foreach (string? bad in (string?[])[null, "a\uD800"])
        {
            Assert.Equal("text", Assert.ThrowsAny<ArgumentException>(() => ring.For("p").SealText(bad!)).ParamName);
            Assert.Equal("value", Assert.ThrowsAny<ArgumentException>(() => lookup.Digest("p", bad!)).ParamName);
        }

        foreach (string? bad in (string?[])[null, "", "a\uD800"])
        {
            Assert.Equal("purpose", Assert.ThrowsAny<ArgumentException>(() => ring.For(bad!)).ParamName);
            Assert.Equal("purpose", Assert.ThrowsAny<ArgumentException>(() => lookup.Digest(bad!, "v")).ParamName);
        }

        Assert.Throws<ArgumentNullException>("token", () => ring.For("p").OpenText(null!));
        Assert.Throws<ArgumentNullException>("token", () => ring.For("p").TryOpenText(null!, out _));
    }

    [Fact]
    public void ALookupKeyIsOneKey() =>
        Assert.Contains("has 2", Assert.Throws<FormatException>(() => LookupKey.Parse($"{A},{B}")).Message);

    [Fact]
    public void DisposalReachesEverySealer()
    {
        KeyRing ring = KeyRing.Parse(A);
        LookupKey lookup = LookupKey.Parse(B);
        KeyRingSealer notes = ring.For("note");
        byte[] box = notes.Seal([1]);
        ring.Dispose();
        lookup.Dispose();
        Assert.Throws<ObjectDisposedException>(() => notes.Seal([1]));
        Assert.Throws<ObjectDisposedException>(() => notes.Open(box));
        Assert.Throws<ObjectDisposedException>(() => ring.For("note"));
        Assert.Throws<ObjectDisposedException>(() => lookup.Digest("note", "x"));
    }

    [Fact]
    public void ThreadsShareOneSealerForAPurpose()
    {
        using KeyRing ring = KeyRing.Parse(A);
        var sealers = new KeyRingSealer[400];
        Parallel.For(0, sealers.Length, i =>
        {
            sealers[i] = ring.For($"purpose {i / 20}");
            Assert.Equal($"{i}", sealers[i].OpenText(sealers[i].SealText($"{i}")));
        });
        Assert.Equal(20, sealers.Distinct().Count());
    }

    [Fact]
    public void NeitherToStringNorADebuggerShowsAKey()
    {
        using KeyRing ring = KeyRing.Parse($"{A},{B}");
        using LookupKey lookup = LookupKey.Parse(A);
        Assert.Equal($"KeyRing of {IdOfA}, {IdOfB}", ring.ToString());

        object[] shown = [.. new object[] { ring, ring.For("note"), lookup }.SelectMany(ShownByADebugger)];
        Assert.Contains(shown, item => item is PinnedSecret);
        Assert.DoesNotContain(shown, item => item.ToString()!.Contains(A[..8], StringComparison.OrdinalIgnoreCase));
        Assert.All(shown.OfType<byte[]>(), bytes => Assert.True(bytes.AsSpan().StartsWith("XChaCha20-BLAKE2b"u8)));
    }

    private static IEnumerable<object> ShownByADebugger(object? item)
    {
        const BindingFlags all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        IEnumerable<object?> parts = item switch
        {
            null or string or byte[] => [],
            IDictionary dictionary => dictionary.Values.Cast<object>(),
            IEnumerable list => list.Cast<object>(),
            _ when item.GetType().Assembly != typeof(KeyRing).Assembly => [],
            _ => item.GetType().GetFields(all)
                .Where(field => field.GetCustomAttribute<DebuggerBrowsableAttribute>() is null)
                .Select(field => field.GetValue(item)),
        };
        return item is null ? [] : [item, .. parts.SelectMany(ShownByADebugger)];
    }
}
