namespace ChaChaFrames;

/// <summary>Whether a receiver accepted a frame, or why not. A refused frame changes nothing.</summary>
public enum OpenStatus
{
    /// <summary>The data is too short to be sealed.</summary>
    NotSealed,

    /// <summary>The frame is authentic and new.</summary>
    Accepted,

    /// <summary>The receiver has no device with the frame's number.</summary>
    UnknownDevice,

    /// <summary>The frame, or its command, is one that travels the other way.</summary>
    WrongDirection,

    /// <summary>The frame was forged, altered, or sealed with another key.</summary>
    BadTag,

    /// <summary>The frame is authentic, but its counter is not above the last one accepted.</summary>
    Replayed,

    /// <summary>The plaintext does not start with the device's ID and a register, or fits only a longer ID.</summary>
    WrongDeviceId,

    /// <summary>A node sent the value of a register that is not in its map.</summary>
    UnknownRegister,

    /// <summary>
    /// The value has the wrong length, or is a real that is not finite or a string that is not UTF-8.
    /// </summary>
    BadValue,
}
