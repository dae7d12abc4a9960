using MQTTnet;

namespace ChaChaFrames.Gateway;

/// <summary>What one client subscribes to, and where it publishes: PREFIX/NUMBER/up and PREFIX/NUMBER/down.</summary>
internal sealed class Topics
{
    public const string DefaultPrefix = "frames";

    private const string AnyNumber = "+";

    // The filters as they apply to what arrives.
    private readonly HashSet<string> _matching;

    private Topics(IEnumerable<string> filters, string? outgoing)
    {
        Filters = [.. filters];
        Outgoing = outgoing;
        _matching = [.. Filters.Select(Unshared)];
    }

    public string[] Filters { get; }

    /// <summary>Null for a client that only listens.</summary>
    public string? Outgoing { get; }

    /// <summary>Hears one device's frames that travel one way, and sends those that travel the other.</summary>
    public static Topics OfDevice(string prefix, uint number, FrameDirection receiving)
    {
        string up = Unshared(Up(prefix, number));
        string down = Unshared(Down(prefix, number));
        return receiving == FrameDirection.FromNode ? new([up], down) : new([down], up);
    }

    public static Topics FromNodes(string prefix, IEnumerable<uint> numbers) =>
        new(numbers.Select(number => Up(prefix, number)), null);

    public static Topics FromAllNodes(string prefix) => new([Up(prefix, AnyNumber)], null);

    public static bool IsShared(string prefix) => prefix.StartsWith("$share/", StringComparison.Ordinal);

    public static uint? NumberIn(string topic)
    {
        ReadOnlySpan<char> head = topic.AsSpan(..Math.Max(0, topic.LastIndexOf('/')));
        return uint.TryParse(head[(head.LastIndexOf('/') + 1)..], out uint number) ? number : null;
    }

    /// <summary>Our filters that can have brought a message: its own topic, and that of all devices.</summary>
    public static string[] FiltersThatBring(string topic) =>
        topic.Split('/') is [.. var prefix, _, "up"] ? [topic, Up(string.Join('/', prefix), AnyNumber)] : [topic];

    public bool Includes(string topic) => _matching.Contains(topic) || (_matching.Count == 1
        && MqttTopicFilterComparer.Compare(topic, _matching.Single()) == MqttTopicFilterCompareResult.IsMatch);

    // A shared subscription's $share/GROUP/ is no part of a topic, and would give a reply to another of the group.
    private static string Unshared(string filter) => filter.Split('/', 3) is ["$share", _, var rest] ? rest : filter;

    private static string Up(string prefix, object number) => $"{prefix}/{number}/up";

    private static string Down(string prefix, object number) => $"{prefix}/{number}/down";
}
