using BenchmarkDotNet.Attributes;

namespace Benchmarks;

/// <summary>One tag under a new key.</summary>
public class Poly1305Benchmarks : Comparison
{
    private readonly Contender _libsodium = LibsodiumPeer.Poly1305;
    private readonly Contender _openSsl = OpenSslPeer.Poly1305;
    private readonly Contender _bouncyCastle = BouncyCastlePeer.Poly1305;
    private readonly Contender _managed = Ours.Poly;

    private protected override Contender[] Contenders => [_libsodium, _openSsl, _bouncyCastle, _managed];

    [Benchmark(Baseline = true)]
    public byte[] Libsodium() => Run(_libsodium);

    [Benchmark]
    public byte[] OpenSsl() => Run(_openSsl);

    [Benchmark]
    public byte[] BouncyCastle() => Run(_bouncyCastle);

    [Benchmark]
    public byte[] Managed() => Run(_managed);
}
