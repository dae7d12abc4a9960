namespace ChaChaFrames;

/// <summary>Which way a sealed frame travels. Each way has its own counter.</summary>
public enum FrameDirection
{
    /// <summary>From a node to the server.</summary>
    FromNode,

    /// <summary>From the server to a node.</summary>
    ToNode,
}
