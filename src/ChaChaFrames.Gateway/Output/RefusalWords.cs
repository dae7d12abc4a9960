namespace ChaChaFrames.Gateway;

/// <summary>A refusal as an operator reads it, on the page and on standard error alike.</summary>
/// <param name="Cause">What is wrong, as a clause.</param>
/// <param name="Remedy">The next step, in sentences.</param>
/// <param name="Command">The command line that the remedy leads up to, if there is one.</param>
internal sealed record RefusalWords(string Cause, string Remedy, string? Command = null)
{
    private const string CheckSender = "Find what sent it: only whole, sealed frames belong here.";
    private const string CheckLine = "If that repeats, check the line, its speed, and whatever passes frames on.";
    private const string MatchFile = "Correct the devices file, or build the node again with a new header.";

    public static RefusalWords Of(Refusal refusal)
    {
        RefusalWords words = OfCause(refusal);
        return refusal.Header is { DeviceNumber: var named } && named != refusal.Sender
            ? words with { Cause = $"{words.Cause} (the frame names device {named})" }
            : words;
    }

    public static string Line(Refusal refusal)
    {
        string what = refusal switch
        {
            { Offset: { } offset } => $"Skipped input at byte {offset}",
            { Sender: null } => "Refused a message that names no device",
            { Header: null } => $"Refused a message of device {refusal.Sender}",
            _ => $"Refused a frame of device {refusal.Sender}",
        };
        RefusalWords words = Of(refusal);
        return $"{what}: {words.Cause}. {words.Remedy} {words.Command}".TrimEnd();
    }

    private static RefusalWords OfCause(Refusal refusal) => refusal.Cause switch
    {
        RefusalCause.Empty => new("it is empty", CheckSender),
        RefusalCause.NotAFrame when refusal.Offset is null =>
            new("it is not a frame, but other data such as JSON or text", CheckSender),
        RefusalCause.NotAFrame => new("it is not a frame, but noise or text", CheckLine),
        RefusalCause.CutShort => new("the frame is cut short", CheckLine),
        RefusalCause.Stalled => new("the rest of the frame did not come in time", CheckLine),
        RefusalCause.WrongLength => new("the frame is too long, or has bytes after its end", CheckLine),
        RefusalCause.Damaged => new("the frame was damaged on its way", CheckLine),
        RefusalCause.UnknownDevice => new(
            "that number is not in the devices file",
            "Add the device and restart, or pass over other devices with monitor --only-listed."),
        RefusalCause.WrongDirection =>
            new("it is a frame for the other direction", "Look for a line or a bridge that echoes what it is sent."),
        RefusalCause.BadTag => new(
            "its tag is wrong, so it is forged or was sealed with another key",
            "Check that the node has the key that is in the devices file."),
        RefusalCause.Replayed => OfReplay(refusal.Header!.Value, refusal.LastCounter),
        RefusalCause.WrongDeviceId => new("it has the right key, but carries another device ID", MatchFile),
        RefusalCause.UnknownRegister => new($"its register, {refusal.Register}, is not in the devices file", MatchFile),
        RefusalCause.BadValue => new($"its value does not fit the type of register {refusal.Register}", MatchFile),
        _ => new("it is too short to be sealed", CheckSender),
    };

    private static RefusalWords OfReplay(SealedHeader header, ulong last)
    {
        const string Usual = "A few are normal after a restart or a lost connection. If they go on, someone repeats "
            + "frames, or";
        string cause = $"a replay; its counter {header.Counter} is not above {last}";
        string advance = $"chacha-frames advance --state DIR --number {header.DeviceNumber} --past {last}";
        return header.Direction == FrameDirection.ToNode
            ? new(cause, $"{Usual} the server has lost its counters. Then run there:", advance)
            : new(
                cause,
                $"{Usual} the node has lost its counters. Then call cf_advance({last}) or, if it is simulated, run:",
                $"{advance} --node");
    }
}
