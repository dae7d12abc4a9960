using System.Runtime.Intrinsics.X86;
using ManagedChaCha;

namespace Benchmarks;

/// <summary>A widest kernel, and the variables that hold a new process to it, peers and all.</summary>
internal sealed record Level(Kernel Kernel, params (string Name, string Value)[] Environment)
{
    // Hides AVX-512 F, DQ, IFMA and VL from OpenSSL and BoringSSL, and so from .NET's classes.
    private const string WithoutAvx512 = ":~0x80230000";

    /// <summary>With AVX-512, even where .NET prefers 256 bits, and without. Or just the CPU as it is.</summary>
    public static Level[] All => Avx512F.IsSupported
        ?
        [
            new(Kernel.Vector512, ("DOTNET_PreferredVectorBitWidth", "512")),
            new(Kernel.Vector256, ("DOTNET_EnableAVX512", "0"), ("OPENSSL_ia32cap", WithoutAvx512)),
        ]
        : [new(Kernels.Widest)];

    /// <summary>The level of one kernel, or all of them.</summary>
    public static Level[] Of(Kernel? kernel) => [.. All.Where(level => kernel is null || level.Kernel == kernel)];

    public static string Title(Kernel kernel) => kernel switch
    {
        Kernel.Vector512 => "With AVX-512",
        Kernel.Vector256 => "With AVX2 on all sides",
        _ => $"With {kernel} kernels",
    };
}
