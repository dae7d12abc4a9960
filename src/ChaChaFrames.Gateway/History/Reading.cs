namespace ChaChaFrames.Gateway;

/// <summary>A value that a node reported, and when it arrived.</summary>
internal readonly record struct Reading(uint Device, byte Register, RegisterValue Value, DateTimeOffset Time);
