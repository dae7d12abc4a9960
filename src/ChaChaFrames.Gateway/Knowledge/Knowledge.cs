namespace ChaChaFrames.Gateway;

/// <summary>
/// All that a monitor knows, and since when. Frames and notices go in here, and every view of the page is drawn from
/// here. It is thread-safe.
/// </summary>
internal sealed class Knowledge
{
    public Knowledge(DevicesFile devices, TimeSpan silentAfter, RequestBoard requests, TimeProvider clock)
    {
        Hearing = new Hearing(clock);
        Fleet = new Fleet(devices.Devices.Values, silentAfter, Hearing);
        Requests = requests;
        Refusals = new Refusals(devices.Devices.ContainsKey, clock);
        Warnings = new Warnings(clock);
    }

    public Hearing Hearing { get; }

    public Fleet Fleet { get; }

    public RequestBoard Requests { get; }

    public Refusals Refusals { get; }

    public Warnings Warnings { get; }

    /// <returns>The reading in the frame, if it has one.</returns>
    public Reading? Hear(HeardFrame heard)
    {
        uint number = heard.Frame.Device.Number;
        Message message = heard.Frame.Message;
        DateTimeOffset? time = heard.WasQueued ? null : heard.Arrived.Time;
        Reading? reading = message.Value is { } value ? new Reading(number, message.Register, value, time) : null;
        Fleet.Hear(number, heard.Arrived, heard.WasQueued, reading);
        Requests.Hear(heard.Frame);
        return reading;
    }

    public void Record(Notice notice)
    {
        if (notice is Refusal refusal)
        {
            Refusals.Record(refusal);
        }

        Hearing.Record(notice);
        Warnings.Record(notice);
    }
}
