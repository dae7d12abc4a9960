namespace ManagedChaCha.Tests;

/// <summary>Holds the fast AEAD to the plain one, which runs here on the scalar kernels.</summary>
public sealed class PlainTwinTests : KernelTests
{
    private const int Capacity = 8192;

    // None, each way of reading a last block, and enough for a vector kernel of its own.
    private static readonly int[] AdLengths = [0, 5, 13, 16, 17, 40, 300];

    // Past the sweep: each side of the step to Poly1305's dot product, in every place of a group.
    private static readonly int[] Lengths =
        [.. Enumerable.Range(0, Inputs.EveryLengthUpTo + 1), .. Enumerable.Range(5100, 160)];

    private delegate Span<byte> Place(ReadOnlySpan<byte> content);

    public static TheoryData<Kernel> VectorKernels => [Kernel.Vector128, Kernel.Vector256, Kernel.Vector512];

    [Theory, MemberData(nameof(VectorKernels))]
    public void AgreesAtEveryLengthBeforeAnUnreadablePage(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        using PageEnd input = new(Capacity), output = new(Capacity), ad = new(Capacity);
        AssertAgrees(input.Place, output.Place, ad.Place);
    }

    [Theory, MemberData(nameof(VectorKernels))]
    public void AgreesAtEveryLengthAfterAnUnreadablePage(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        using PageStart input = new(Capacity), output = new(Capacity), ad = new(Capacity);
        AssertAgrees(input.Place, output.Place, ad.Place);
    }

    /// <summary>With no limit, the CPU's make has a say in which kernels meet.</summary>
    [Fact]
    public void AgreesAtEveryLengthOnTheKernelsThatThisCpuChooses() =>
        AssertAgrees(bytes => bytes.ToArray(), bytes => bytes.ToArray(), bytes => bytes.ToArray());

    private static void AssertAgrees(Place placeInput, Place placeOutput, Place placeAd)
    {
        Random random = new(1);
        foreach ((int length, int adLength) in Lengths.SelectMany(length => AdLengths.Select(ad => (length, ad))))
        {
            byte[] message = random.SkewedBytes(length), key = random.Bytes(32), nonce = random.Bytes(12);
            byte[] expected = new byte[length], expectedTag = new byte[16], tag = new byte[16];
            Span<byte> ad = placeAd(random.SkewedBytes(adLength));
            using (Kernels.Limit(Kernel.Scalar))
            {
                Rfc8439.Encrypt(expected, expectedTag, message, nonce, key, ad);
            }

            foreach (bool inPlace in (bool[])[false, true])
            {
                string what = $"{length} bytes with {adLength} of associated data, in place: {inPlace}";
                Span<byte> input = placeInput(message), output = inPlace ? input : placeOutput(new byte[length]);
                IetfChaCha20Poly1305.EncryptDetached(output, tag, input, nonce, key, ad);
                Expect.Same(expected, output, what);
                Expect.Same(expectedTag, tag, $"The tag of {what}");

                IetfChaCha20Poly1305.DecryptDetached(output, placeInput(expected), tag, nonce, key, ad);
                Expect.Same(message, output, $"{what}, decrypted");
            }
        }
    }
}
