using System.Text;
using System.Text.Json;

namespace ChaChaFrames.Gateway;

/// <summary>A devices file as it is written. Other properties are the user's own, and are passed over.</summary>
internal sealed class DevicesJson
{
    private static readonly JsonSerializerOptions Format = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.CamelCase,
        ReadCommentHandling = JsonCommentHandling.Skip,
        AllowTrailingCommas = true,
        AllowDuplicateProperties = false,
        Converters =
        {
            new PlacedConverter<DevicesJson>("an object with \"registers\" and \"devices\""),
            new PlacedConverter<List<Placed<RegisterEntry>>>("a list of registers in [ ]"),
            new PlacedConverter<List<Placed<DeviceEntry>>>("a list of devices in [ ]"),
            new PlacedConverter<RegisterEntry>("a register in { }"),
            new PlacedConverter<DeviceEntry>("a device in { }"),
            new PlacedConverter<byte>($"a whole number from 0 to {byte.MaxValue}, without quotes"),
            new PlacedConverter<uint>($"a whole number from 0 to {uint.MaxValue}, without quotes"),
            new PlacedConverter<bool>("true or false, without quotes"),
            new PlacedConverter<string>("text in quotes"),
        },
    };

    public Placed<List<Placed<RegisterEntry>>>? Registers { get; set; }

    public Placed<List<Placed<DeviceEntry>>>? Devices { get; set; }

    /// <exception cref="JsonMistakeException">It is not JSON, or a value has the wrong type.</exception>
    public static Placed<DevicesJson> Parse(ReadOnlySpan<byte> utf8)
    {
        try
        {
            return JsonSerializer.Deserialize<Placed<DevicesJson>>(WithPlainNames(utf8), Format)!;
        }
        catch (JsonException error)
        {
            int lineStart = 0;
            for (long line = 0; line < error.LineNumber; line++)
            {
                lineStart += utf8[lineStart..].IndexOf((byte)'\n') + 1;
            }

            throw new JsonMistakeException(
                Math.Min(utf8.Length, lineStart + (error.BytePositionInLine ?? 0)),
                "this is not valid JSON; look for a missing comma, bracket or straight double quote");
        }
    }

    // The serializer cannot ignore spaces around a name. So " Key " becomes "key" and padding, and no offset moves.
    private static byte[] WithPlainNames(ReadOnlySpan<byte> utf8)
    {
        byte[] plain = utf8.ToArray();
        var reader = new Utf8JsonReader(
            utf8, new() { CommentHandling = JsonCommentHandling.Skip, AllowTrailingCommas = true });
        while (reader.Read())
        {
            if (reader.TokenType == JsonTokenType.PropertyName && NameAt(reader) is var name
                && name.All(char.IsAsciiLetter))
            {
                Span<byte> token = plain.AsSpan((int)reader.TokenStartIndex, reader.ValueSpan.Length + 2);
                Encoding.ASCII.GetBytes($"\"{name}\"".PadRight(token.Length), token);
            }
        }

        return plain;
    }

    private static string NameAt(Utf8JsonReader reader)
    {
        try
        {
            return reader.GetString()!.Trim().ToLowerInvariant();
        }
        catch (InvalidOperationException)
        {
            // Half a surrogate pair, so it is none of our names.
            return "";
        }
    }

    internal sealed class RegisterEntry
    {
        public Placed<byte>? Id { get; set; }

        public Placed<string>? Name { get; set; }

        public Placed<string>? Type { get; set; }

        public Placed<bool>? Writable { get; set; }

        /// <summary>Unless it is text it is the user's own, as any unknown property is.</summary>
        public JsonElement Unit { get; set; }

        /// <summary>The same, unless it is true or false.</summary>
        public JsonElement Switch { get; set; }
    }

    internal sealed class DeviceEntry
    {
        public Placed<uint>? Number { get; set; }

        public Placed<string>? Id { get; set; }

        public Placed<string>? Key { get; set; }
    }
}
