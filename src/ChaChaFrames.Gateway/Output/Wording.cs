namespace ChaChaFrames.Gateway;

/// <summary>Notices in words.</summary>
internal static class Wording
{
    public static string Of(Notice notice) => notice switch
    {
        Notice.Connected n => $"Connected to {n.Link}.",
        Notice.Disconnected n => Retrying(n.Cause, n.Pause),
        Notice.SendRefused n => Retrying(n.Cause, n.Pause),
        Notice.NoSession n => $"{n.Broker} had no session for the client ID {n.ClientId}. That is normal the first "
            + "time; otherwise the frames queued in the old one are lost.",
        Notice.ShortSession n =>
            $"{n.Broker} keeps the session for only {n.Lifetime.TotalSeconds} s offline, and not for a day.",
        Notice.OnlyQosZero n => $"{n.Broker} offers only QoS 0, so a frame can be lost without notice.",
        Notice.OldTopic n => $"Ignoring {n.Topic}, which an earlier run with this client ID subscribed to.",
        Notice.NewCounters n => $"{n.File} is new, so its counters start from zero.",
        Notice.SharedSubscription n => $"The prefix {n.Prefix} shares frames among a group, but each monitor has its "
            + "own counters, so replays are not refused across the group. Split the fleet with --only-listed.",
        Notice.FrameDropped n => $"{n.Cause.Message} The frame is dropped.",
        Notice.Stuck => "The monitor is stuck: nothing reads its output, or a disk does not answer.",
        Notice.Unstuck => "The monitor handles frames again.",
        Notice.PageServed n => $"The page is at {n.Url}",
        Notice.Line n => n.Text,
        Refusal refusal => RefusalWords.Line(refusal),
        Notice.NoValue { Frame: { Message.Command: FrameCommand.Reply } frame } =>
            $"Device {frame.Device.Number} refused a request for register {frame.Message.Register}.",
        Notice.NoValue { Frame: var frame } =>
            $"Device {frame.Device.Number} sent command {(byte)frame.Message.Command} with no value.",
        Notice.UnknownCommand n => $"Ignored command {(byte)n.Command}, which the base station does not have.",
        Notice.ReplyDropped n => $"Sent no reply for register {n.Register}: "
            + (n.TooLong ? "its value is too long for one." : "the line takes no more."),
        Notice.ReadingsSkipped => "The line cannot keep up, so some rounds of readings are skipped.",
        Notice.OtherDevice n => $"A frame names device {n.Named}, but --number is {n.Expected}. "
            + "That device will get no commands through this gateway.",
        Notice.Traced n => $"{n.Time:HH:mm:ss.fff} {Stages(n)}{Outcome(n.Result)}",
        Notice.Totals n => $"Up: {Tally(n.Up)}, {n.NoiseBytes} bytes of noise. Down: {Tally(n.Down)}.",
        Notice.HistoryFailed n => $"{n.Cause.Message} The history has a gap, and frames are still handled.",
        _ => throw new ArgumentOutOfRangeException(nameof(notice), notice, "This notice has no words."),
    };

    public static string Of(MonitorTotals totals) => $"Frames accepted: {totals.Accepted}; refused: {totals.Refused}.";

    private static string Retrying(IOException cause, TimeSpan pause) =>
        $"{cause.Message} Trying again in about {pause.TotalSeconds} s.";

    private static string Tally(LaneTotals lane) => $"{lane.Forwarded} forwarded, {lane.Waiting} not yet sent, "
        + $"{lane.Dropped} dropped from a full buffer, {lane.Malformed} failed a check";

    private static string Stages(Notice.Traced attempt) => attempt.Stages is null
        ? "from the broker: "
        : $"byte {attempt.Result.Offset}: "
            + string.Concat(attempt.Stages.Select(s => $"{Name(s.Check)} +{s.Took.TotalMicroseconds:F1} us, "));

    private static string Outcome(ParseResult result) => result.Status == ParseStatus.Success
        ? $"frame of {result.Frame.Bytes.Length} bytes, command {result.Frame.Command}"
        : Failure(result.Status, result.Check);

    private static string Failure(ParseStatus status, FrameCheck check) => status switch
    {
        ParseStatus.Timeout => $"timed out waiting for {Name(check)}",
        ParseStatus.Truncated => $"ended before {Name(check)}",
        _ => $"failed the {Name(check)} check",
    };

    private static string Name(FrameCheck check) => check switch
    {
        FrameCheck.Header1 => "H1",
        FrameCheck.Header2 => "H2",
        FrameCheck.Length => "length",
        FrameCheck.Trailer1 => "T1",
        FrameCheck.Trailer2 => "T2",
        _ => "CRC",
    };
}
