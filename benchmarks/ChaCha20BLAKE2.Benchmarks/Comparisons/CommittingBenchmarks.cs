using BenchmarkDotNet.Attributes;
using ChaCha20BLAKE2;

namespace Benchmarks;

/// <summary>The baseline is the same construction on libsodium.</summary>
public abstract class CommittingComparison : AeadComparison
{
    private readonly Contender _libsodium, _version201, _managed;

    private protected CommittingComparison(Func<Backend, Contender> ours, Contender version201)
    {
        _libsodium = ours(Backend.Libsodium);
        _version201 = version201;
        _managed = ours(Backend.Managed);
    }

    private protected override Contender[] Contenders => [_libsodium, _version201, _managed];

    [Benchmark(Baseline = true)]
    public byte[] Libsodium() => Run(_libsodium);

    [Benchmark]
    public byte[] Version201() => Run(_version201);

    [Benchmark]
    public byte[] Managed() => Run(_managed);
}

public class ChaCha20BLAKE2bBenchmarks() : CommittingComparison(Ours.ChaChaBlake, Version201Peer.ChaCha20BLAKE2b);

public class XChaCha20BLAKE2bBenchmarks() : CommittingComparison(Ours.XChaChaBlake, Version201Peer.XChaCha20BLAKE2b);

public class XChaCha20BLAKE2bSIVBenchmarks() : CommittingComparison(Ours.Siv, Version201Peer.Siv);
