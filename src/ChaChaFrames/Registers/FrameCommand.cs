namespace ChaChaFrames;

/// <summary>The command of a sealed frame. Every value that has no name here is the application's.</summary>
public enum FrameCommand : byte
{
    /// <summary>From a node, a reading; to a node, a write.</summary>
    Value = 1,

    /// <summary>Asks a node for a register.</summary>
    Read = 2,

    /// <summary>A node's answer to a write or a read.</summary>
    Reply = 3,
}
