using BenchmarkDotNet.Attributes;

namespace Benchmarks;

/// <summary>The baseline is libsodium, the one native peer that every machine has.</summary>
public class ChaCha20Poly1305Benchmarks : AeadComparison
{
    private readonly Contender _libsodium = LibsodiumPeer.ChaCha20Poly1305;
    private readonly Contender _dotNet = DotNetPeer.ChaCha20Poly1305;
    private readonly Contender _openSsl = OpenSslPeer.ChaCha20Poly1305;
    private readonly Contender _boringSsl = BoringSslPeer.ChaCha20Poly1305;
    private readonly Contender _ipsecMb = IpsecMbPeer.ChaCha20Poly1305;
    private readonly Contender _bouncyCastle = BouncyCastlePeer.ChaCha20Poly1305;
    private readonly Contender _managed = Ours.ChaChaPoly;

    private protected override Contender[] Contenders =>
        [_libsodium, _dotNet, _openSsl, _boringSsl, _ipsecMb, _bouncyCastle, _managed];

    [Benchmark(Baseline = true)]
    public byte[] Libsodium() => Run(_libsodium);

    [Benchmark]
    public byte[] DotNet() => Run(_dotNet);

    [Benchmark]
    public byte[] OpenSsl() => Run(_openSsl);

    [Benchmark]
    public byte[] BoringSsl() => Run(_boringSsl);

    [Benchmark]
    public byte[] IpsecMb() => Run(_ipsecMb);

    [Benchmark]
    public byte[] BouncyCastle() => Run(_bouncyCastle);

    [Benchmark]
    public byte[] Managed() => Run(_managed);
}
