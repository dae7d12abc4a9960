using BenchmarkDotNet.Attributes;

namespace Benchmarks;

/// <summary>A BenchmarkDotNet suite: the race's contenders for one algorithm, across message sizes.</summary>
[MemoryDiagnoser]
public abstract class Comparison
{
    private (byte[] Output, byte[] Input) _buffers;

    [Params(64, 576, 1400, 16 * Inputs.KiB, Inputs.MiB)]
    public int Size { get; set; }

    private protected abstract Contender[] Contenders { get; }

    /// <summary>Only an AEAD does other work to decrypt.</summary>
    private protected virtual bool Decrypts => false;

    [GlobalSetup]
    public void Setup()
    {
        Contender.CheckAgreement(Contenders, Size);
        _buffers = Contenders[0].Buffers(Size, Decrypts ? Direction.Decrypt : Direction.Encrypt);
    }

    private protected byte[] Run(Contender contender) =>
        (Decrypts ? contender.Decrypt! : contender.Encrypt)(_buffers.Output, _buffers.Input);
}

/// <summary>A suite that runs in both directions.</summary>
public abstract class AeadComparison : Comparison
{
    [ParamsAllValues]
    public Direction Direction { get; set; }

    private protected sealed override bool Decrypts => Direction == Direction.Decrypt;
}
