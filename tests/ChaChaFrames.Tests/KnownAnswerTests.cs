namespace ChaChaFrames.Tests;

[Trait("Category", "Kernel")]
public class KnownAnswerTests
{
    private static readonly KnownAnswer[] Answers = KnownAnswer.Load("frames.json");

    public static TheoryData<int> Cases => [.. Enumerable.Range(0, Answers.Length)];

    [Fact]
    public void TheCrcHasItsCatalogueCheckValue()
    {
        Assert.Equal(0x29B1, Crc16.Compute("123456789"u8));
        Assert.Equal(0x29B1, Reference.Crc("123456789"u8));
    }

    [Theory]
    [MemberData(nameof(Cases))]
    public void SealingGivesTheKnownFrame(int index)
    {
        KnownAnswer answer = Answers[index];
        (Device device, FrameDirection direction, Message message) = Describe(index);
        Frame frame = SealedLayout.Seal(device, direction, answer.Number("counter"), answer.Bytes("random"), message);
        Assert.Equal(answer.Bytes("frame"), frame.Bytes.ToArray());
    }

    [Theory]
    [MemberData(nameof(Cases))]
    public void TheKnownFrameOpens(int index)
    {
        (Device device, FrameDirection direction, Message message) = Describe(index);
        ReadOnlySpan<byte> input = Answers[index].Bytes("frame");
        Assert.True(new FrameParser().TryRead(ref input, out ParseResult result));

        var receiver = new FrameReceiver(direction, new MemoryStore(), device);
        Assert.Equal(OpenStatus.Accepted, receiver.Open(result.Frame, out OpenedFrame opened));
        Assert.Same(device, opened.Device);
        Assert.Equal((direction, Answers[index].Number("counter")), (opened.Direction, opened.Counter));
        Assert.Equal(message, opened.Message);
    }

    private static (Device, FrameDirection, Message) Describe(int index)
    {
        KnownAnswer answer = Answers[index];
        var register = (byte)answer.Number("register");
        RegisterValue value = answer.Text("type") switch
        {
            "real" => RegisterValue.FromReal(answer.Json.GetProperty("value").GetSingle()),
            "integer" => RegisterValue.FromInteger(answer.Json.GetProperty("value").GetInt32()),
            "string" => RegisterValue.FromString(answer.Text("value")),
            _ => default,
        };
        Message message = answer.Number("command") switch
        {
            1 => Message.ForValue(register, value),
            2 => Message.ForRead(register),
            _ => Message.ForReply(register, Answers[index - 1].Number("counter"), value),
        };
        var device = new Device(
            (uint)answer.Number("deviceNumber"), answer.Text("deviceId"), answer.Bytes("key"),
            [new Register(register, "register", value.Type)]);
        bool toNode = answer.Json.GetProperty("toNode").GetBoolean();
        return (device, toNode ? FrameDirection.ToNode : FrameDirection.FromNode, message);
    }
}
