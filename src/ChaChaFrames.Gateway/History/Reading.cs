namespace ChaChaFrames.Gateway;

/// <summary>A value that a node reported, and when. That is null if it waited in a broker's queue.</summary>
internal readonly record struct Reading(uint Device, byte Register, RegisterValue Value, DateTimeOffset? Time);
