namespace ChaChaFrames.Gateway;

internal enum RefusalCause
{
    Empty,
    NotAFrame,
    CutShort,
    Stalled,
    WrongLength,
    Damaged,
    NotSealed,
    UnknownDevice,
    WrongDirection,
    BadTag,
    Replayed,
    WrongDeviceId,
    UnknownRegister,
    BadValue,
}

/// <summary>Input that was not acted on. <see cref="RefusalWords"/> gives its cause and its remedy in words.</summary>
/// <param name="Cause">What is wrong with it.</param>
/// <param name="Sender">The number in its topic or, failing that, in its header. Neither is authenticated.</param>
internal sealed record Refusal(RefusalCause Cause, uint? Sender) : Notice
{
    /// <summary>Where it began, if it is no frame and came from a line or a capture.</summary>
    public long? Offset { get; init; }

    public SealedHeader? Header { get; init; }

    /// <summary>For a replay, the counter that its sender has to pass.</summary>
    public ulong LastCounter { get; init; }

    public byte? Register { get; init; }

    public static Refusal OfMessage(ParseResult result, uint? sender) => new(CauseOf(result), sender);

    public static Refusal OfBytes(ParseResult result) => new(CauseOf(result), null) { Offset = result.Offset };

    /// <summary>The frame that the receiver has just refused.</summary>
    public static Refusal OfFrame(Frame frame, OpenStatus status, FrameReceiver receiver, uint? sender = null)
    {
        SealedHeader? header = frame.TryGetSealedHeader(out SealedHeader read) ? read : null;
        return new(CauseOf(status), sender ?? header?.DeviceNumber)
        {
            Header = header,
            Register = receiver.RefusedRegister,
        };
    }

    public Refusal WithLastCounter(ICounterStore counters) => Header is { } header
        ? this with { LastCounter = counters.Read(header.Direction, header.DeviceNumber) }
        : this;

    private static RefusalCause CauseOf(ParseResult result) => (result.Status, result.Check) switch
    {
        (ParseStatus.Truncated, FrameCheck.Header1) => RefusalCause.Empty,
        (ParseStatus.Truncated, _) => RefusalCause.CutShort,
        (ParseStatus.Timeout, _) => RefusalCause.Stalled,
        (_, FrameCheck.Header1 or FrameCheck.Header2) => RefusalCause.NotAFrame,
        (_, FrameCheck.Length) => RefusalCause.WrongLength,
        _ => RefusalCause.Damaged,
    };

    private static RefusalCause CauseOf(OpenStatus status) => status switch
    {
        OpenStatus.UnknownDevice => RefusalCause.UnknownDevice,
        OpenStatus.WrongDirection => RefusalCause.WrongDirection,
        OpenStatus.BadTag => RefusalCause.BadTag,
        OpenStatus.Replayed => RefusalCause.Replayed,
        OpenStatus.WrongDeviceId => RefusalCause.WrongDeviceId,
        OpenStatus.UnknownRegister => RefusalCause.UnknownRegister,
        OpenStatus.BadValue => RefusalCause.BadValue,
        _ => RefusalCause.NotSealed,
    };
}
