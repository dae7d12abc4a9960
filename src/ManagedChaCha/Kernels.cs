using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>Chooses the kernel for each primitive. Short inputs and tails may take a narrower one.</summary>
public static partial class Kernels
{
    // One more than the kernel. Zero, the value on a new thread, is no limit.
    [ThreadStatic]
    private static int t_limit;

    // Most programs never set a limit, and this spares them the call that finds a thread's own fields.
    private static bool s_everLimited;

    /// <summary>The kernel for every ChaCha20 variant.</summary>
    public static Kernel ChaCha20 => Allowed;

    /// <summary>The kernel for Poly1305, which has none for 128-bit vectors.</summary>
    public static Kernel Poly1305 => Allowed is var kernel and >= Kernel.Vector256 ? kernel : Kernel.Scalar;

    /// <summary>The kernel for one BLAKE2b message, a serial chain on which vectors help only some CPUs.</summary>
    public static Kernel BLAKE2b => ChainsOnVectors ? Kernel.Vector256 : Kernel.Scalar;

    /// <summary>The kernel for BLAKE2b over many messages at once.</summary>
    public static Kernel BLAKE2bBatch => Allowed;

    /// <summary>The widest kernel that this CPU and runtime support. Every narrower one runs too.</summary>
    public static partial Kernel Widest { get; }

    /// <summary>
    /// Whether a serial chain, which is one ChaCha20 block or one BLAKE2b message, runs on 256-bit rows. Its time is
    /// the latency of its steps, so rows beat scalar code only where a vector step is as quick as a scalar one.
    /// </summary>
    internal static partial bool ChainsOnVectors { get; }

    internal static Kernel? ThreadLimit
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => s_everLimited && t_limit is > 0 and int limit ? (Kernel)(limit - 1) : null;
        set
        {
            s_everLimited = true;
            t_limit = (int?)value + 1 ?? 0;
        }
    }

    private static Kernel Allowed
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => ThreadLimit ?? Widest;
    }

    /// <summary>
    /// Keeps this thread to <paramref name="kernel"/> and narrower ones until the result is disposed.
    /// It is meant for self-tests and benchmarks, so it takes the vector kernels even where scalar code is quicker.
    /// </summary>
    /// <exception cref="PlatformNotSupportedException">The kernel is wider than <see cref="Widest"/>.</exception>
    public static KernelLimit Limit(Kernel kernel)
    {
        if (kernel is < Kernel.Scalar or > Kernel.Vector512)
        {
            throw new ArgumentOutOfRangeException(nameof(kernel), kernel, "There is no such kernel.");
        }

        if (kernel > Widest)
        {
            throw new PlatformNotSupportedException($"{kernel} cannot run here. The widest kernel is {Widest}.");
        }

        return new KernelLimit(kernel);
    }

    /// <summary>The kernels load words in the CPU's own order. The compiler removes this check.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static void RequireLittleEndian()
    {
        if (!BitConverter.IsLittleEndian)
        {
            throw new PlatformNotSupportedException("ManagedChaCha needs a little-endian CPU.");
        }
    }
}
