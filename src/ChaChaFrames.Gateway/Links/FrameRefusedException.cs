namespace ChaChaFrames.Gateway;

/// <summary>The other end turned one frame down, and the connection is still good.</summary>
internal sealed class FrameRefusedException(string message) : IOException(message);
