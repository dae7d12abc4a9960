namespace ManagedChaCha;

/// <summary>The width of the code that does a primitive's work. Every kernel gives the same bytes.</summary>
public enum Kernel
{
    /// <summary>No vector instructions.</summary>
    Scalar,

    /// <summary>Portable 128-bit vectors: SSE, Arm's Neon or WebAssembly SIMD.</summary>
    Vector128,

    /// <summary>AVX2.</summary>
    Vector256,

    /// <summary>AVX-512.</summary>
    Vector512,
}
