using ManagedChaCha;

namespace ChaCha20BLAKE2.Tests;

public abstract class LibsodiumAeadContract(Algorithm algorithm) : CommittingAeadContract(algorithm, Backend.Libsodium)
{
    /// <summary>This back end runs none of the kernels, so each theory needs only one turn.</summary>
    public static new TheoryData<Kernel> EveryKernel => [Kernel.Scalar];
}
