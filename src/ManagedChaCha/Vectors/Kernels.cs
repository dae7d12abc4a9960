using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

namespace ManagedChaCha;

public static partial class Kernels
{
    // AMD's families. Zen 3 shares the first, and has no 512-bit vectors.
    private const int Zen4 = 0x19, Zen5 = 0x1A;

    private static readonly int s_amdFamily = Avx2.IsSupported ? AmdFamily() : 0;

    public static partial Kernel Widest
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get
        {
            if (Vector512.IsHardwareAccelerated && Avx512F.IsSupported)
            {
                return Kernel.Vector512;
            }

            if (Avx2.IsSupported)
            {
                return Kernel.Vector256;
            }

            return Vector128.IsHardwareAccelerated ? Kernel.Vector128 : Kernel.Scalar;
        }
    }

    // From Zen 5 on, vector additions, XORs and rotations take two cycles each.
    internal static partial bool ChainsOnVectors
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => Avx2.IsSupported && (ThreadLimit is { } limit ? limit >= Kernel.Vector256 : s_amdFamily < Zen5);
    }

    /// <summary>Whether the CPU runs a 512-bit step as two of 256 bits. Under a limit, that is ignored.</summary>
    internal static bool HalvesWideVectors
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => s_amdFamily == Zen4 && ThreadLimit is null;
    }

    /// <summary>Zero for another maker's CPU.</summary>
    private static int AmdFamily()
    {
        const int StartOfAuthenticAmd = 0x68747541;
        int signature = X86Base.CpuId(1, 0).Eax;
        int family = ((signature >> 8) & 0xF) + ((signature >> 20) & 0xFF);
        return X86Base.CpuId(0, 0).Ebx == StartOfAuthenticAmd ? family : 0;
    }
}
