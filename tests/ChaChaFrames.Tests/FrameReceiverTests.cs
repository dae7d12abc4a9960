using static ChaChaFrames.FrameDirection;
using static ChaChaFrames.Tests.Samples;

namespace ChaChaFrames.Tests;

public class FrameReceiverTests
{
    private readonly MemoryStore _store = new();
    private readonly FrameReceiver _receiver;

    public FrameReceiverTests() => _receiver = new FrameReceiver(FromNode, _store, Device(), Device(8));

    [Fact]
    public void OnlyAHigherCounterIsAcceptedAlsoAfterARestart()
    {
        Assert.Equal(OpenStatus.Replayed, Open(Sealed(0)));
        Assert.Equal(OpenStatus.Accepted, Open(Sealed(5)));
        Assert.Equal(OpenStatus.Replayed, Open(Sealed(5)));
        Assert.Equal(OpenStatus.Replayed, Open(Sealed(4)));
        Assert.Equal(OpenStatus.Accepted, Open(Sealed(1, number: 8)));
        Assert.Equal(OpenStatus.Replayed, new FrameReceiver(FromNode, _store, Device()).Open(Sealed(5), out _));
        Assert.Equal(OpenStatus.Accepted, Open(Sealed(FrameSender.MaxCounter)));
    }

    [Fact]
    public void AFrameReflectedToItsSenderIsRefused()
    {
        Frame own = new FrameSender(ToNode, new MemoryStore()).Seal(Device(), Reading);
        AssertRefused(OpenStatus.WrongDirection, own);
    }

    [Fact]
    public void AForgedFrameWithAHugeCounterChangesNothing()
    {
        AssertRefused(OpenStatus.BadTag, Reference.Seal(new byte[32], Number, false, FrameSender.MaxCounter, 1, [1]));
        Assert.Equal(OpenStatus.Accepted, Open(Sealed(1)));
    }

    [Fact]
    public void EveryFlippedBitIsRefusedEvenWithTheCrcMended()
    {
        byte[] content = Sealed(1).Bytes[4..^4].ToArray();
        for (int bit = 0; bit < 8 * content.Length; bit++)
        {
            byte[] changed = [.. content];
            changed[bit / 8] ^= (byte)(1 << (bit % 8));
            OpenStatus expected = (bit / 8) switch
            {
                >= 1 and <= 4 => OpenStatus.UnknownDevice,
                10 when bit % 8 == 7 => OpenStatus.WrongDirection,
                _ => OpenStatus.BadTag,
            };
            AssertRefused(expected, Frame.Parse(Reference.Frame(changed[0], changed[1..])).Frame);
        }

        // Device 8 has the same key and ID here, so only the associated data can tell them apart.
        content[1] = 8;
        AssertRefused(OpenStatus.BadTag, Frame.Parse(Reference.Frame(content[0], content[1..])).Frame);
    }

    [Fact]
    public void DataTooShortToBeSealedIsRefused()
    {
        AssertRefused(OpenStatus.NotSealed, default);
        AssertRefused(OpenStatus.NotSealed, Frame.Parse(Reference.Frame(1, new byte[31])).Frame);
    }

    [Theory]
    [InlineData(1, "627474 05 01000000", OpenStatus.WrongDeviceId)]
    [InlineData(1, "62747331 05 01000000", OpenStatus.WrongDeviceId)]
    [InlineData(1, "627473C3A9 FF 6F6B6179", OpenStatus.WrongDeviceId)]
    [InlineData(3, "62747331 05 0100000000000000 00 01000000", OpenStatus.WrongDeviceId)]
    [InlineData(1, "627473 31 FF000000", OpenStatus.UnknownRegister)]
    [InlineData(1, "627473 31 6F6B", OpenStatus.UnknownRegister)]
    [InlineData(1, "6274", OpenStatus.WrongDeviceId)]
    [InlineData(1, "627473", OpenStatus.WrongDeviceId)]
    [InlineData(1, "627473 05 010000", OpenStatus.BadValue)]
    [InlineData(1, "627473 05 0100000000", OpenStatus.BadValue)]
    [InlineData(1, "627473 00 0000807F", OpenStatus.BadValue)]
    [InlineData(1, "627473 00 0000C0FF", OpenStatus.BadValue)]
    [InlineData(1, "627473 FF C328", OpenStatus.BadValue)]
    [InlineData(1, "627473 63 01000000", OpenStatus.UnknownRegister)]
    [InlineData(2, "627473 05", OpenStatus.WrongDirection)]
    [InlineData(3, "627473 05 0100000000000000", OpenStatus.BadValue)]
    [InlineData(3, "627473 05 0100000000000000 00", OpenStatus.BadValue)]
    [InlineData(3, "627473 05 0100000000000000 01 01000000", OpenStatus.BadValue)]
    [InlineData(3, "627473 05 0100000000000000 02", OpenStatus.BadValue)]
    public void AnAuthenticFrameWithABadPlaintextChangesNothing(byte command, string plaintext, OpenStatus expected) =>
        AssertRefused(
            expected,
            Reference.Seal(Key, Number, false, 9, command, Convert.FromHexString(plaintext.Replace(" ", ""))));

    [Theory]
    [InlineData(2, new byte[] { Relay, 0 }, OpenStatus.BadValue)]
    [InlineData(3, new byte[] { Relay, 1, 0, 0, 0, 0, 0, 0, 0, 1 }, OpenStatus.WrongDirection)]
    public void ANodeRefusesAReadWithAValueAndAReply(byte command, byte[] body, OpenStatus expected)
    {
        Frame frame = Reference.Seal(Key, Number, true, 1, command, [.. "bts"u8, .. body]);
        Assert.Equal(expected, new FrameReceiver(ToNode, _store, Device()).Open(frame, out _));
    }

    [Fact]
    public void TheRegisterOfARefusedFrameIsNamedUntilTheNextFrame()
    {
        Open(Reference.Seal(Key, Number, false, 1, 1, [.. "bts"u8, Missing, 1, 0, 0, 0]));
        Assert.Equal(Missing, _receiver.RefusedRegister);
        _receiver.AddToBatch(Reference.Seal(Key, Number, false, 1, 1, [.. "bts"u8, Relay, 1]));
        Assert.Equal(Relay, _receiver.RefusedRegister);
        Open(Sealed(0));
        Assert.Null(_receiver.RefusedRegister);
    }

    [Fact]
    public void AnApplicationCommandOfAnyLengthOwnsItsData()
    {
        byte[] data = KnownAnswer.Pattern(60_000);
        _receiver.Open(Reference.Seal(Key, Number, false, 1, 0x80, [.. "bts"u8, Missing, .. data]), out var opened);
        Open(Sealed(2));
        Assert.Equal(((FrameCommand)0x80, Missing), (opened.Message.Command, opened.Message.Register));
        Assert.Equal(data, opened.Message.Data.ToArray());
    }

    [Fact]
    public void ABatchIsMadeDurableWithOneWriteAndRefusesRepeatsInsideItself()
    {
        Frame[] frames = [Sealed(1), Sealed(4, number: 8), Sealed(3), Sealed(3), Sealed(2)];
        Assert.Equal(
            [OpenStatus.Accepted, OpenStatus.Accepted, OpenStatus.Accepted, OpenStatus.Replayed, OpenStatus.Replayed],
            frames.Select(_receiver.AddToBatch).ToArray());
        Assert.Throws<InvalidOperationException>(() => Open(Sealed(9)));

        List<OpenedFrame> opened = [];
        _receiver.CommitBatch(opened);
        _receiver.CommitBatch(opened);
        Assert.Equal([(7u, 1UL), (8u, 4UL), (7u, 3UL)], opened.Select(frame => (frame.Device.Number, frame.Counter)));
        Assert.Equal((1, 3UL, 4UL), (_store.Writes, _store.Read(FromNode, 7), _store.Read(FromNode, 8)));
    }

    [Fact]
    public void NothingIsHandedOverIfTheStoreFails()
    {
        List<OpenedFrame> batch = [];
        _store.FailAtWrite = 1;
        _receiver.AddToBatch(Sealed(1));
        Assert.Throws<IOException>(() => _receiver.CommitBatch(batch));
        Assert.Empty(batch);

        OpenedFrame single = default;
        _store.FailAtWrite = 2;
        Assert.Throws<IOException>(() => _receiver.Open(Sealed(1), out single));
        Assert.Null(single.Device);
        Assert.Equal(OpenStatus.Accepted, Open(Sealed(1)));
    }

    [Fact]
    public void TwoDevicesWithOneNumberThrow() =>
        Assert.Throws<ArgumentException>("devices", () => new FrameReceiver(FromNode, _store, Device(), Device()));

    [Fact]
    public void ParsingAndOpeningAllocateNothing()
    {
        var parser = new FrameParser(timeout: TimeSpan.FromHours(1));
        Queue<byte[][]> rounds = new(Enumerable.Range(1, 500).Chunk(100).Select(round => round
            .SelectMany(n => (byte[][])[[0, 0xA5, 0x5A, 3, 0], .. Sealed((ulong)n).Bytes.ToArray().Chunk(20)])
            .ToArray()));
        int accepted = 0;

        Expect.NoAllocation(() => accepted += Receive(rounds.Dequeue()));
        Assert.Equal(500 - (100 * rounds.Count), accepted);

        int Receive(ReadOnlySpan<byte[]> all)
        {
            int count = 0;
            foreach (byte[] piece in all)
            {
                for (ReadOnlySpan<byte> input = piece; parser.TryRead(ref input, out ParseResult result);)
                {
                    count += Open(result.Frame) == OpenStatus.Accepted ? 1 : 0;
                }
            }

            return count;
        }
    }

    private static Frame Sealed(ulong counter, uint number = Number) =>
        Reference.Seal(Key, number, false, counter, 1, [.. "bts"u8, Relay, 1, 0, 0, 0]);

    private OpenStatus Open(Frame frame) => _receiver.Open(frame, out _);

    private void AssertRefused(OpenStatus expected, Frame frame)
    {
        Assert.Equal(expected, _receiver.Open(frame, out OpenedFrame opened));
        Assert.Equal(expected, _receiver.AddToBatch(frame));
        _receiver.CommitBatch([]);
        Assert.Null(opened.Device);
        Assert.Equal(0, _store.Writes);
    }
}
