using ManagedChaCha;

namespace TestKit;

/// <summary>
/// The base of test classes that run kernels. CI finds them by their trait, and runs them again with instruction sets
/// switched off.
/// </summary>
[Trait("Category", "Kernel")]
public abstract class KernelTests
{
    public static TheoryData<Kernel> EveryKernel => [.. Enum.GetValues<Kernel>()];

    /// <summary>Holds this thread to the kernel, or skips the test where the kernel cannot run.</summary>
    protected static KernelLimit Use(Kernel kernel)
    {
        Assert.SkipWhen(kernel > Kernels.Widest, $"{kernel} cannot run here: the widest kernel is {Kernels.Widest}.");
        return Kernels.Limit(kernel);
    }
}
