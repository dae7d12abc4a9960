using BenchmarkDotNet.Attributes;
using ChaCha20BLAKE2;

namespace Benchmarks;

/// <summary>Encrypts 16 MiB from one array to another in pieces, which are either written or read.</summary>
[MemoryDiagnoser]
public class EncryptOnReadBenchmarks
{
    private readonly byte[] _plaintext = new byte[16 * Inputs.MiB];
    private readonly byte[] _file = new byte[17 * Inputs.MiB];
    private FileSecret _secret = null!;

    [ParamsAllValues]
    public EncryptedFileFormat Format { get; set; }

    [Params(8 * Inputs.KiB, Inputs.MiB)]
    public int Piece { get; set; }

    [GlobalSetup]
    public void Setup()
    {
        new Random(1).NextBytes(_plaintext);
        _secret = Format == EncryptedFileFormat.Age
            ? FileSecret.FromIdentities(FileSecret.GenerateIdentity())
            : FileSecret.FromKey(Inputs.Key);
        Check(Write());
        Check(Read());
    }

    [Benchmark(Baseline = true, Description = nameof(EncryptingStream))]
    public int Write()
    {
        var file = new MemoryStream(_file);
        using var writer = new EncryptingStream(file, _secret, leaveOpen: true);
        for (int at = 0; at < _plaintext.Length; at += Piece)
        {
            writer.Write(_plaintext, at, Piece);
        }

        writer.Complete();
        return (int)file.Position;
    }

    [Benchmark(Description = nameof(EncryptedFile.EncryptOnRead))]
    public int Read()
    {
        using Stream body = EncryptedFile.EncryptOnRead(new MemoryStream(_plaintext), _secret);
        int at = 0;
        while (body.Read(_file, at, Math.Min(Piece, _file.Length - at)) is > 0 and int read)
        {
            at += read;
        }

        return at;
    }

    private void Check(int length)
    {
        var opened = new MemoryStream();
        EncryptedFile.Decrypt(new MemoryStream(_file, 0, length), opened, _secret);
        if (!opened.ToArray().AsSpan().SequenceEqual(_plaintext))
        {
            throw new InvalidOperationException("The file does not hold the plaintext.");
        }
    }
}
