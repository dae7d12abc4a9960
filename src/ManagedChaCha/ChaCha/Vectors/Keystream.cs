using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Security.Cryptography;
using static ManagedChaCha.ChaChaState;

namespace ManagedChaCha;

internal static unsafe partial class Keystream
{
    /// <summary>Seven strips of four blocks.</summary>
    public const int LongestLastPass = 28 * BlockSize;

    /// <summary>Up to a set and a strip of 256 bits, wider strips are no quicker, and on some CPUs slower.</summary>
    private const int LongestNarrow = 10 * BlockSize;

    /// <summary>The kernel for this much keystream.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static Kernel Fitting(uint length)
    {
        Kernel kernel = Kernels.ChaCha20;
        return kernel == Kernel.Vector512 && length <= LongestNarrow ? Kernel.Vector256 : kernel;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static partial void ReplaceKeyWithHChaCha(uint* state)
    {
        if (Kernels.ChainsOnVectors)
        {
            TwoBlockKernel.ReplaceKeyWithHChaCha(state);
        }
        else
        {
            ScalarKernel.ReplaceKeyWithHChaCha(state);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static partial void XorRun(byte* output, byte* input, int length, uint* state)
    {
        switch (length <= BlockSize && !Kernels.ChainsOnVectors ? Kernel.Scalar : Fitting((uint)length))
        {
            case Kernel.Vector256 when length <= TwoBlockKernel.Size:
                XorTwoBlocks(output, input, length, state);
                break;
            case Kernel.Vector512:
                Passes<ChaChaLanes512, Vector512<uint>>.Xor(output, input, length, state);
                break;
            case Kernel.Vector256:
                Passes<ChaChaLanes256, Vector256<uint>>.Xor(output, input, length, state);
                break;
            case Kernel.Vector128:
                Passes<ChaChaLanes128, Vector128<uint>>.Xor(output, input, length, state);
                break;
            default:
                XorScalar(output, input, length, state);
                break;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static void XorTwoBlocks(byte* output, byte* input, int length, uint* state)
    {
        (Vector256<uint> next, Vector256<uint> second, Vector256<uint> third, Vector256<uint> fourth) =
            TwoBlockKernel.Blocks(state);
        for (; length >= Vector256<byte>.Count; (next, second, third) = (second, third, fourth))
        {
            (Vector256.Load(input) ^ next.AsByte()).Store(output);
            output += Vector256<byte>.Count;
            input += Vector256<byte>.Count;
            length -= Vector256<byte>.Count;
        }

        if (length > 0)
        {
            Vector256<uint> keystream = next;
            XorWords(output, input, (byte*)&keystream, length);
            CryptographicOperations.ZeroMemory(new Span<byte>(&keystream, Vector256<byte>.Count));
        }
    }
}
