using System.Text.Json;
using System.Text.Json.Serialization;

namespace ChaChaFrames.Gateway;

/// <summary>A value from JSON, with the offsets of its first byte and of the byte after its last.</summary>
internal sealed record Placed<T>(T Value, int Start, int End);

/// <summary>What is wrong at an offset. The serializer's own messages can quote the file, which holds keys.</summary>
internal sealed class JsonMistakeException(long offset, string problem) : Exception(problem)
{
    public int Offset => (int)offset;
}

/// <summary>Reads a value as the serializer would, and notes where it stood.</summary>
internal sealed class PlacedConverter<T>(string expected) : JsonConverter<Placed<T>>
{
    public override bool HandleNull => true;

    public override Placed<T> Read(ref Utf8JsonReader reader, Type typeToConvert, JsonSerializerOptions options)
    {
        long start = reader.TokenStartIndex;
        bool isText = reader.TokenType == JsonTokenType.String;
        try
        {
            if (((JsonConverter<T>)options.GetConverter(typeof(T))).Read(ref reader, typeof(T), options) is { } value)
            {
                return new(value, (int)start, (int)reader.BytesConsumed);
            }
        }
        catch (InvalidOperationException) when (isText && typeof(T) == typeof(string))
        {
            throw new JsonMistakeException(start, "this text is not valid Unicode");
        }
        catch (JsonException) when (reader.TokenStartIndex > start)
        {
            // The values inside have converters of their own, so only a name is left to be wrong.
            throw new JsonMistakeException(reader.TokenStartIndex, "this is a second value for one name");
        }
        catch (Exception error) when (error is JsonException or InvalidOperationException or FormatException)
        {
            // A value of another type, as null is.
        }

        throw new JsonMistakeException(start, $"expected {expected}");
    }

    public override void Write(Utf8JsonWriter writer, Placed<T> value, JsonSerializerOptions options) =>
        JsonSerializer.Serialize(writer, value.Value, options);
}
