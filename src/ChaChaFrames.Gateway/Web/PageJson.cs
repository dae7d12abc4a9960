namespace ChaChaFrames.Gateway;

/// <summary>
/// Every field that reaches a browser is named here. Values go as the text that <c>monitor</c> prints, times as Unix
/// milliseconds on the server's clock, and ages as milliseconds, or null where they are not known.
/// </summary>
internal sealed class PageJson(DevicesFile devices, string brokerName, Knowledge known)
{
    private readonly object[] _registers = [.. devices.Registers.Select(register => new
    {
        register.Id,
        register.Name,
        register.Type,
        register.IsWritable,
        devices.Looks[register.Id].Unit,
        devices.Looks[register.Id].IsSwitch,
    })];

    public static object Of(Period period, List<(Slot Slot, Summary Summary)> summaries) => new
    {
        Step = 1000L * period.StepSeconds,
        period.Steps,
        Series = summaries.GroupBy(row => row.Slot.Register).ToDictionary(
            series => series.Key,
            series => series.Select(row => new
            {
                Time = 1000 * row.Slot.Start,
                Mean = row.Summary.Sum / row.Summary.Count,
                row.Summary.Low,
                row.Summary.High,
            })),
    };

    public object Status()
    {
        HearingState hearing = known.Hearing.State;
        return new
        {
            Now = hearing.Now.Time.ToUnixTimeMilliseconds(),
            Broker = brokerName,
            IsConnected = hearing.Link is Notice.Connected,
            hearing.IsStuck,
            Trouble = hearing.IsStuck
                ? Wording.Of(new Notice.Stuck())
                : (hearing.Link as Notice.Disconnected)?.Cause.Message,
            Refused = known.Refusals.Total,
            Warnings = known.Warnings.All.Select(warning => new
            {
                Time = warning.Time.ToUnixTimeMilliseconds(),
                Text = Wording.Of(warning.Notice),
                warning.IsLoss,
            }),
        };
    }

    public object Of(RefusalGroup[] groups) => groups.Select(group =>
    {
        uint? number = group.Latest.Sender;
        var words = RefusalWords.Of(group.Latest);
        return new
        {
            Group = group.Id,
            Time = group.Last.Time.ToUnixTimeMilliseconds(),
            Age = Milliseconds(known.Hearing.State.Now.Since(group.Last)),
            group.Count,
            Number = number,
            Id = number is null ? null : devices.Devices.GetValueOrDefault(number.Value)?.Id,
            Reason = words.Cause,
            words.Remedy,
            words.Command,
        };
    });

    public object Of(FleetPage page, int pageSize) => new
    {
        Registers = _registers,
        Counts = Enum.GetValues<Presence>().ToDictionary(presence => presence, presence => page.Counts[(int)presence]),
        page.Matches,
        page.Skipped,
        PageSize = pageSize,
        Devices = page.Devices.Select(Of),
    };

    public object WithRequests(DeviceSnapshot snapshot)
    {
        RequestsSnapshot requests = known.Requests.Find(snapshot.Device.Number);
        return new
        {
            Registers = _registers,
            Device = Of(snapshot),
            Requests = requests.Latest.ToDictionary(request => request.Message.Register, request => new
            {
                request.State,
                Time = request.Time.ToUnixTimeMilliseconds(),
                Asked = request.Message.Value?.ToString(),
                Answer = request.Answer?.ToString(),
                Failure = request.Failure?.Message,
                request.IsWaiting,
                request.IsOutdated,
            }),
            Unanswered = requests.Earlier.Select(
                write => new { write.Register, Time = write.Time.ToUnixTimeMilliseconds(), Asked = write.Value }),
        };
    }

    private static long? Milliseconds(TimeSpan? age) => (long?)age?.TotalMilliseconds;

    private object Of(DeviceSnapshot snapshot) => new
    {
        snapshot.Device.Number,
        snapshot.Device.Id,
        snapshot.Presence,
        Heard = snapshot.Heard?.Time.ToUnixTimeMilliseconds(),
        Age = Milliseconds(snapshot.Heard?.Age),
        Refused = known.Refusals.CountOf(snapshot.Device.Number),
        Values = snapshot.Latest.ToDictionary(latest => latest.Reading.Register, latest => new
        {
            Text = latest.Reading.Value.ToString(),
            Time = latest.Recency.Time.ToUnixTimeMilliseconds(),
            Age = Milliseconds(latest.Recency.Age),
            latest.Recency.IsOld,
        }),
    };
}
