namespace ChaChaFrames.Gateway;

/// <summary>The other end turned one frame down, and the connection is still good.</summary>
internal sealed class FrameRefusedException(string message) : IOException(message)
{
    /// <summary>Whether the fault is the frame's own, so that no later attempt can succeed.</summary>
    public bool IsFinal { get; init; }
}
