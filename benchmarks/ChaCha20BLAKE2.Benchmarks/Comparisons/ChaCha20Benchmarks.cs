using BenchmarkDotNet.Attributes;

namespace Benchmarks;

/// <summary>The stream cipher of RFC 8439.</summary>
public class ChaCha20Benchmarks : Comparison
{
    private readonly Contender _libsodium = LibsodiumPeer.ChaCha20;
    private readonly Contender _openSsl = OpenSslPeer.ChaCha20;
    private readonly Contender _bouncyCastle = BouncyCastlePeer.ChaCha20;
    private readonly Contender _managed = Ours.ChaCha;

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
