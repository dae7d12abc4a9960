using System.Security.Cryptography;
using System.Text.Json;

namespace TestKit;

/// <summary>One case from a file in tests/vectors.</summary>
public sealed class KnownAnswer(JsonElement json)
{
    public JsonElement Json => json;

    public static KnownAnswer[] Load(string fileName)
    {
        using Stream file = typeof(KnownAnswer).Assembly.GetManifestResourceStream(fileName)
            ?? throw new FileNotFoundException("There is no such file in tests/vectors.", fileName);
        return [.. JsonSerializer.Deserialize<JsonElement[]>(file).Select(element => new KnownAnswer(element))];
    }

    /// <summary>Bytes in which byte i is i mod 251.</summary>
    public static byte[] Pattern(int length) => [.. Enumerable.Range(0, length).Select(i => (byte)(i % 251))];

    public bool Has(string name) => json.TryGetProperty(name, out _);

    public string Text(string name) => json.GetProperty(name).GetString();

    public ulong Number(string name) => json.GetProperty(name).GetUInt64();

    /// <summary>A field that is hex, or <c>{"pattern": n}</c>.</summary>
    public byte[] Bytes(string name) => json.GetProperty(name) is { ValueKind: JsonValueKind.Object } field
        ? Pattern(field.GetProperty("pattern").GetInt32())
        : Convert.FromHexString(Text(name));

    /// <summary>Whether a field that is hex, or <c>{"sha256": h}</c>, describes these bytes.</summary>
    public bool Matches(string name, ReadOnlySpan<byte> actual) =>
        json.GetProperty(name) is { ValueKind: JsonValueKind.Object } field
            ? field.GetProperty("sha256").GetString() == Convert.ToHexStringLower(SHA256.HashData(actual))
            : actual.SequenceEqual(Bytes(name));
}
