namespace ChaChaFrames;

/// <summary>How one attempt to parse a frame ended.</summary>
public enum ParseStatus
{
    /// <summary>A check failed.</summary>
    Failure,

    /// <summary>Every check passed.</summary>
    Success,

    /// <summary>The line fell silent inside the frame.</summary>
    Timeout,

    /// <summary>The input ended inside the frame.</summary>
    Truncated,
}
