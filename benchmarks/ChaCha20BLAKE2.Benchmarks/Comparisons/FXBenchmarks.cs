using BenchmarkDotNet.Attributes;

namespace Benchmarks;

/// <summary>No other library has these ciphers, so the baseline is XChaCha20, which does the same job.</summary>
public abstract class ExtendedNonceComparison : Comparison
{
    private readonly Contender _xChaCha20 = LibsodiumPeer.XChaCha20;
    private readonly Contender _managed;

    private protected ExtendedNonceComparison(Contender managed) => _managed = managed;

    private protected override Contender[] Contenders => [_xChaCha20, _managed];

    [Benchmark(Baseline = true)]
    public byte[] LibsodiumXChaCha20() => Run(_xChaCha20);

    [Benchmark]
    public byte[] Managed() => Run(_managed);
}

public class FXChaCha20Benchmarks() : ExtendedNonceComparison(Ours.Fx);

public class FXXChaCha20Benchmarks() : ExtendedNonceComparison(Ours.Fxx);
