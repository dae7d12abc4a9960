using System.Collections.Concurrent;

namespace ChaChaFrames.Gateway;

/// <summary>The latest notice of each kind that tells of a loss, or of a risk of one. It is thread-safe.</summary>
internal sealed class Warnings(TimeProvider clock)
{
    private readonly ConcurrentDictionary<Type, Warning> _byKind = [];

    public IEnumerable<Warning> All => _byKind.Values.OrderBy(warning => warning.Time);

    public void Record(Notice notice)
    {
        bool isLoss = notice is Notice.HistoryFailed or Notice.NoSession;
        if (isLoss || notice is Notice.ShortSession or Notice.OnlyQosZero or Notice.SharedSubscription)
        {
            _byKind[notice.GetType()] = new Warning(clock.GetUtcNow(), notice, isLoss);
        }
    }
}

/// <param name="Time">When it was last given.</param>
/// <param name="Notice">What it says.</param>
/// <param name="IsLoss">Each loss is news. A risk is the same one, however often it is reported.</param>
internal sealed record Warning(DateTimeOffset Time, Notice Notice, bool IsLoss);
