using System.Diagnostics;
using System.Text;

namespace ChaChaFrames.Gateway;

/// <summary>Logs each attempt to parse a frame, with the time from each stage to the next, waiting included.</summary>
internal sealed class ParseTrace(Log log)
{
    // Text is made only when the attempt is over, so that tracing adds little to the times.
    private readonly List<(FrameCheck Check, long Timestamp)> _passed = new(capacity: 8);

    public void CheckPassed(FrameCheck check) => _passed.Add((check, Stopwatch.GetTimestamp()));

    public void Finish(ParseResult result)
    {
        var line = new StringBuilder($"{DateTime.Now:HH:mm:ss.fff} byte {result.Offset}: ");
        for (int i = 0; i < _passed.Count; i++)
        {
            TimeSpan time = Stopwatch.GetElapsedTime(_passed[Math.Max(0, i - 1)].Timestamp, _passed[i].Timestamp);
            line.Append(null, $"{Reasons.Name(_passed[i].Check)} +{time.TotalMicroseconds:F1} us, ");
        }

        _passed.Clear();
        log.Write(line.Append(Reasons.Describe(result)).ToString());
    }
}
