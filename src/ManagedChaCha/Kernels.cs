using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

namespace ManagedChaCha;

/// <summary>Chooses the kernel for each primitive. Short inputs and tails may take a narrower one.</summary>
public static class Kernels
{
    // Zero, the value on a new thread, is no limit.
    [ThreadStatic]
    private static int t_stepsBelowVector512;

    /// <summary>The kernel for every ChaCha20 variant.</summary>
    public static Kernel ChaCha20 => Allowed;

    /// <summary>The kernel for Poly1305, which has none for 128-bit vectors.</summary>
    public static Kernel Poly1305 => Allowed is var kernel and >= Kernel.Vector256 ? kernel : Kernel.Scalar;

    /// <summary>The kernel for one BLAKE2b message: a serial chain, on which vectors gain nothing.</summary>
    public static Kernel BLAKE2b => Kernel.Scalar;

    /// <summary>The kernel for BLAKE2b over many messages at once.</summary>
    public static Kernel BLAKE2bBatch => Allowed;

    /// <summary>The widest kernel that this CPU and runtime support. Every narrower one runs too.</summary>
    public static Kernel Widest
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => Vector512.IsHardwareAccelerated && Avx512F.IsSupported ? Kernel.Vector512
            : Avx2.IsSupported ? Kernel.Vector256
            : Vector128.IsHardwareAccelerated ? Kernel.Vector128
            : Kernel.Scalar;
    }

    internal static Kernel ThreadLimit
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => Kernel.Vector512 - t_stepsBelowVector512;
        set => t_stepsBelowVector512 = Kernel.Vector512 - value;
    }

    private static Kernel Allowed
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => (Kernel)Math.Min((int)Widest, (int)ThreadLimit);
    }

    /// <summary>
    /// Keeps this thread to <paramref name="kernel"/> and narrower ones until the result is disposed.
    /// It is meant for self-tests and benchmarks.
    /// </summary>
    /// <exception cref="PlatformNotSupportedException">The kernel is wider than <see cref="Widest"/>.</exception>
    public static KernelLimit Limit(Kernel kernel)
    {
        if (kernel is < Kernel.Scalar or > Kernel.Vector512)
        {
            throw new ArgumentOutOfRangeException(nameof(kernel), kernel, "There is no such kernel.");
        }

        return kernel <= Widest
            ? new KernelLimit(kernel)
            : throw new PlatformNotSupportedException($"{kernel} cannot run here. The widest kernel is {Widest}.");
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
