namespace ChaChaFrames.Tests;

public class FrameTests
{
    [Fact]
    public void WritesAndParsesEveryLengthAsTheReferenceDoes()
    {
        foreach (int length in Enumerable.Range(0, 1100).Append(ushort.MaxValue))
        {
            byte[] data = KnownAnswer.Pattern(length), bytes = new byte[length + Frame.Overhead];
            Assert.Equal(bytes.Length, Frame.Write(bytes, 0x42, data));
            Assert.Equal(Reference.Frame(0x42, data), bytes);

            Frame frame = Frame.Parse(bytes, ushort.MaxValue).Frame;
            Assert.Equal(0x42, frame.Command);
            Assert.Equal(data, frame.Data.ToArray());
            Assert.Equal(length <= 1024 ? ParseStatus.Success : ParseStatus.Failure, Frame.Parse(bytes).Status);
        }
    }

    [Fact]
    public void WritesOverItsOwnData()
    {
        byte[] buffer = KnownAnswer.Pattern(29);
        Frame.Write(buffer, 1, buffer.AsSpan(0, 20));
        Assert.Equal(Reference.Frame(1, KnownAnswer.Pattern(20)), buffer);
    }

    [Fact]
    public void WrongSizesNameTheParameter()
    {
        Assert.Throws<ArgumentOutOfRangeException>("destination", () => Frame.Write(new byte[9], 1, [0]));
        Assert.Throws<ArgumentOutOfRangeException>("data", () => Frame.Write(new byte[70_000], 1, new byte[65_536]));
        Assert.Throws<ArgumentOutOfRangeException>("maxDataLength", () => new FrameParser(65_536));
        Assert.Throws<ArgumentOutOfRangeException>("timeout", () => new FrameParser(timeout: TimeSpan.Zero));
    }

    [Fact]
    public void APayloadMustBeExactlyOneFrame()
    {
        byte[] frame = Reference.Frame(1, 2, 3);
        for (int length = 0; length < frame.Length; length++)
        {
            Assert.Equal(ParseStatus.Truncated, Frame.Parse(frame.AsMemory(0, length)).Status);
        }

        Assert.Equal(new Parsed(ParseStatus.Failure, FrameCheck.Length, 0), new(Frame.Parse((byte[])[.. frame, 0])));
    }

    [Theory]
    [InlineData(0, FrameCheck.Header1)]
    [InlineData(1, FrameCheck.Header2)]
    [InlineData(3, FrameCheck.Length)]
    [InlineData(4, FrameCheck.Crc)]
    [InlineData(5, FrameCheck.Crc)]
    [InlineData(7, FrameCheck.Trailer1)]
    [InlineData(8, FrameCheck.Trailer2)]
    [InlineData(9, FrameCheck.Crc)]
    [InlineData(10, FrameCheck.Crc)]
    public void DamageFailsTheFirstCheckThatSeesIt(int offset, FrameCheck check)
    {
        byte[] frame = Reference.Frame(1, 2, 3);
        frame[offset] ^= 0x10;
        var expected = new Parsed(ParseStatus.Failure, check, 0);
        Assert.Equal(expected, new Parsed(Frame.Parse(frame)));
        Assert.Equal([expected], new FrameParser().Feed(frame));
    }
}
