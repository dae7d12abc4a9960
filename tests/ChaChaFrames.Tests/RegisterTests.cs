using static ChaChaFrames.FrameDirection;
using static ChaChaFrames.RegisterValue;
using static ChaChaFrames.Tests.Samples;

namespace ChaChaFrames.Tests;

public sealed class RegisterTests : IDisposable
{
    private readonly Device _node = Device(), _server = Device();
    private readonly MemoryStore _nodeStore = new(), _serverStore = new();

    public void Dispose()
    {
        _node.Dispose();
        _server.Dispose();
    }

    [Fact]
    public void TheDefaultHandlerStoresAWriteAndAReadGetsItBack()
    {
        Assert.Equal(FromInteger(-5), Request(Message.ForValue(Relay, FromInteger(-5))));
        Assert.Equal(FromInteger(-5), Request(Message.ForRead(Relay)));
        Assert.Equal(FromString(""), Request(Message.ForRead(Label)));
        Assert.Equal(FromString("°C 🌡"), Request(Message.ForValue(Label, FromString("°C 🌡"))));
        Assert.Equal(-5, _node.Registers.Find("RELAY").Value.AsInteger());
    }

    [Fact]
    public void AReadOnlyRegisterRefusesWritesWithoutCallingItsHandler()
    {
        Register temperature = _node.Registers.Find(Temperature);
        temperature.Value = FromReal(20);
        temperature.Handler = (_, _) => throw new InvalidOperationException();
        Assert.Null(Request(Message.ForValue(Temperature, FromReal(99))));
        Assert.Equal(FromReal(20), Request(Message.ForRead(Temperature)));
    }

    [Fact]
    public void AnUnknownRegisterGetsARefusal()
    {
        Assert.Null(Request(Message.ForRead(Missing)));
        Assert.Null(Request(Message.ForValue(Missing, FromInteger(1))));
    }

    [Fact]
    public void AReplacedHandlerDecidesWhatIsStored()
    {
        _node.Registers.Find(Relay).Handler = (register, value) =>
        {
            register.Value = FromInteger(Math.Min(value.AsInteger(), 1));
            return value.AsInteger() >= 0;
        };
        Assert.Equal(FromInteger(1), Request(Message.ForValue(Relay, FromInteger(7))));
        Assert.Null(Request(Message.ForValue(Relay, FromInteger(-1))));
    }

    [Fact]
    public void AServerStoresReadingsEvenOfReadOnlyRegistersAndDoesNotReply()
    {
        Assert.Null(_server.Registers.Handle(Carry(FromNode, Reading)));
        Assert.Equal(27.5f, _server.Registers.Find(Temperature).Value.AsReal());
    }

    [Fact]
    public void ApplicationCommandsAreLeftToTheApplication() =>
        Assert.Null(_node.Registers.Handle(Carry(ToNode, Message.ForApplication(4, Relay, new byte[4]))));

    [Fact]
    public void AMapHolds256RegistersWithDistinctIdsAndNames()
    {
        RegisterMap map =
            [.. Enumerable.Range(0, 256).Reverse().Select(id => new Register((byte)id, $"r{id}", default))];
        Assert.Equal(Enumerable.Range(0, 256), map.Select(register => (int)register.Id));
        Assert.Throws<ArgumentException>(() => map.Add(new Register(0, "other", default)));
        Assert.Throws<ArgumentException>(() => Registers().Add(new Register(1, "Relay", default)));
    }

    [Fact]
    public void ValuesKeepTheirTypes()
    {
        Assert.Throws<ArgumentOutOfRangeException>(() => FromReal(float.NaN));
        Assert.Throws<ArgumentOutOfRangeException>(() => FromReal(float.NegativeInfinity));
        Assert.ThrowsAny<ArgumentException>(() => FromString("\ud800"));
        Assert.Throws<InvalidOperationException>(() => FromInteger(1).AsReal());
        Assert.Throws<ArgumentException>(() => _node.Registers.Find(Relay).Value = FromReal(1));
        Assert.Equal("-0.1", FromReal(-0.1f).ToString());
    }

    private RegisterValue? Request(Message request)
    {
        OpenedFrame atNode = Carry(ToNode, request);
        Message reply = Carry(FromNode, _node.Registers.Handle(atNode).Value).Message;
        Assert.Equal(
            (FrameCommand.Reply, request.Register, atNode.Counter),
            (reply.Command, reply.Register, reply.RequestCounter));
        return reply.Value;
    }

    private OpenedFrame Carry(FrameDirection direction, Message message)
    {
        Frame frame = direction == ToNode
            ? new FrameSender(direction, _serverStore).Seal(_server, message)
            : new FrameSender(direction, _nodeStore).Seal(_node, message);
        FrameReceiver receiver =
            direction == ToNode ? new(direction, _nodeStore, _node) : new(direction, _serverStore, _server);
        Assert.Equal(OpenStatus.Accepted, receiver.Open(frame, out OpenedFrame opened));
        return opened;
    }
}
