namespace ChaChaFrames.Gateway;

/// <summary>One message, which the broker keeps until it is acknowledged. MQTT wants that done in order.</summary>
/// <param name="Result">What it holds, or null if it came on a topic that no longer counts.</param>
/// <param name="Acknowledge">Never fails: over a lost connection it does nothing, and the message comes again.</param>
/// <param name="Sender">The device number in its topic, if there is one.</param>
/// <param name="WasQueued">Whether it may have waited at the broker, so that its age is not known.</param>
internal readonly record struct Delivery(
    ParseResult? Result, Func<Task> Acknowledge, uint? Sender = null, bool WasQueued = false);

internal delegate ValueTask DeliveryHandler(Delivery delivery, CancellationToken cancellation);
