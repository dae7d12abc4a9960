namespace ChaChaFrames;

/// <summary>The checks on a frame, in the order in which a parser makes them.</summary>
public enum FrameCheck
{
    /// <summary>The first byte is <c>A5</c>.</summary>
    Header1,

    /// <summary>The second byte is <c>5A</c>.</summary>
    Header2,

    /// <summary>The length of the data is within the limit.</summary>
    Length,

    /// <summary>The byte after the data is <c>C3</c>.</summary>
    Trailer1,

    /// <summary>The next byte is <c>3C</c>.</summary>
    Trailer2,

    /// <summary>The last two bytes are the CRC of all before them.</summary>
    Crc,
}
