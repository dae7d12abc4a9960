using System.Diagnostics.CodeAnalysis;

namespace ChaChaFrames;

/// <summary>What a register holds. The type is not sent, so both ends must agree on it.</summary>
[SuppressMessage("Naming", "CA1720", Justification = "These are the protocol's names for its types.")]
public enum RegisterType
{
    /// <summary>A signed 32-bit integer.</summary>
    Integer,

    /// <summary>A finite 32-bit floating-point number.</summary>
    Real,

    /// <summary>Unicode text.</summary>
    String,
}
