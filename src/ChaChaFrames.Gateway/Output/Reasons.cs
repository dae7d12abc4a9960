namespace ChaChaFrames.Gateway;

/// <summary>The library's verdicts in words.</summary>
internal static class Reasons
{
    public static string Name(FrameCheck check) => check switch
    {
        FrameCheck.Header1 => "H1",
        FrameCheck.Header2 => "H2",
        FrameCheck.Length => "length",
        FrameCheck.Trailer1 => "T1",
        FrameCheck.Trailer2 => "T2",
        _ => "CRC",
    };

    public static string Describe(ParseResult result) => result.Status switch
    {
        ParseStatus.Success => $"frame of {result.Frame.Bytes.Length} bytes, command {result.Frame.Command}",
        ParseStatus.Timeout => $"timed out waiting for {Name(result.Check)}",
        ParseStatus.Truncated => $"ended before {Name(result.Check)}",
        _ => $"failed the {Name(result.Check)} check",
    };

    public static string Refusal(OpenStatus status, Frame frame, ICounterStore counters)
    {
        bool isSealed = frame.TryGetSealedHeader(out SealedHeader header);
        string reason = status switch
        {
            OpenStatus.UnknownDevice => "that number is not known here",
            OpenStatus.WrongDirection => "it is a frame for the other direction",
            OpenStatus.BadTag => "its tag is wrong, so it is forged or was sealed with another key",
            OpenStatus.Replayed => $"a replay; its counter {header.Counter} is not above "
                + counters.Read(header.Direction, header.DeviceNumber),
            OpenStatus.WrongDeviceId => "it carries another device ID",
            OpenStatus.UnknownRegister => "its register is not in the devices file",
            OpenStatus.BadValue => "its value does not fit the register's type",
            _ => "it is too short to be sealed",
        };
        return $"Refused a frame{(isSealed ? $" of device {header.DeviceNumber}" : "")}: {reason}.";
    }
}
