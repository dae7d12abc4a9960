namespace ChaChaFrames.Tests;

internal static class Samples
{
    public const byte Temperature = 0, Relay = 5, Label = 255, Missing = 99;
    public const uint Number = 7;

    public static readonly byte[] Key = KnownAnswer.Pattern(32);

    public static Message Reading => Message.ForValue(Temperature, RegisterValue.FromReal(27.5f));

    public static RegisterMap Registers() =>
    [
        new Register(Temperature, "temperature", RegisterType.Real),
        new Register(Relay, "relay", RegisterType.Integer, writable: true),
        new Register(Label, "label", RegisterType.String, writable: true),
    ];

    public static Device Device(uint number = Number) => new(number, "bts", Key, Registers());

    public static ulong Counter(this Frame frame)
    {
        Assert.True(frame.TryGetSealedHeader(out SealedHeader header));
        return header.Counter;
    }

    /// <summary>The results for one piece of input, with frames that stay valid.</summary>
    public static List<Parsed> Feed(this FrameParser parser, params ReadOnlySpan<byte> input)
    {
        List<Parsed> results = [];
        while (parser.TryRead(ref input, out ParseResult result))
        {
            results.Add(new Parsed(result));
        }

        Assert.True(input.IsEmpty);
        return results;
    }
}

internal sealed record Parsed(ParseStatus Status, FrameCheck Check, long Offset, string Hex = "")
{
    public Parsed(ParseResult result)
        : this(result.Status, result.Check, result.Offset, Convert.ToHexString(result.Frame.Bytes.Span))
    {
    }

    public static Parsed Success(long offset, byte[] frame) =>
        new(ParseStatus.Success, FrameCheck.Crc, offset, Convert.ToHexString(frame));
}
