namespace ChaChaFrames.Gateway;

/// <summary>
/// Something that happened and that an operator may want to know. Links and roles report these as data, from any
/// thread; <see cref="Wording"/> puts them into words for the terminal and the page.
/// </summary>
internal abstract record Notice
{
    public sealed record Connected(string Link) : Notice;

    /// <summary>A link was lost, or could not be made.</summary>
    public sealed record Disconnected(IOException Cause, TimeSpan Pause) : Notice;

    /// <summary>The other end turned a frame down, and the link is still up.</summary>
    public sealed record SendRefused(IOException Cause, TimeSpan Pause) : Notice;

    public sealed record NoSession(string Broker, string ClientId) : Notice;

    public sealed record ShortSession(string Broker, TimeSpan Lifetime) : Notice;

    public sealed record OnlyQosZero(string Broker) : Notice;

    /// <summary>A kept session still had a subscription from an earlier run with other options.</summary>
    public sealed record OldTopic(string Topic) : Notice;

    public sealed record NewCounters(string File) : Notice;

    public sealed record SharedSubscription(string Prefix) : Notice;

    /// <summary>The other end can never take a frame, so it was given up.</summary>
    public sealed record FrameDropped(IOException Cause) : Notice;

    /// <summary>A monitor's batch has not ended for a long while, and every later frame waits behind it.</summary>
    public sealed record Stuck : Notice;

    public sealed record Unstuck : Notice;

    /// <summary>The address has the token, unless that is in a file of the user's.</summary>
    public sealed record PageServed(string Url) : Notice;

    /// <summary>What a command has already put into words.</summary>
    public sealed record Line(string Text) : Notice;

    public sealed record NoValue(OpenedFrame Frame) : Notice;

    public sealed record UnknownCommand(FrameCommand Command) : Notice;

    public sealed record ReplyDropped(byte Register, bool TooLong) : Notice;

    public sealed record ReadingsSkipped : Notice;

    /// <summary>A frame on a gateway's line is from another device than the one whose commands it fetches.</summary>
    public sealed record OtherDevice(uint Named, uint Expected) : Notice;

    /// <summary>One attempt to parse. A message from the broker arrives whole, and has no stages.</summary>
    public sealed record Traced(DateTime Time, ParseResult Result, (FrameCheck Check, TimeSpan Took)[]? Stages)
        : Notice;

    public sealed record Totals(LaneTotals Up, LaneTotals Down, long NoiseBytes) : Notice;

    public sealed record HistoryFailed(Exception Cause) : Notice;
}

/// <summary>What became of the frames in one direction through a gateway.</summary>
internal readonly record struct LaneTotals(long Forwarded, long Waiting, long Dropped, long Malformed);
