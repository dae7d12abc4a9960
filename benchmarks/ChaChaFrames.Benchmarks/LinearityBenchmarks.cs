using BenchmarkDotNet.Attributes;

namespace ChaChaFrames.Benchmarks;

public enum Traffic
{
    /// <summary>Good frames of 96 bytes.</summary>
    Frames,

    /// <summary>A header every 4 bytes, each claiming the longest data.</summary>
    FalseHeaders,

    /// <summary>
    /// A header every 7 bytes, each with long data and matching trailers, so that only the CRC fails.
    /// </summary>
    FalseFrames,
}

/// <summary>Sixteen times the input should take sixteen times as long, whatever it is and whatever the limit.</summary>
[MemoryDiagnoser]
public class LinearityBenchmarks
{
    private byte[] _input = [];
    private FrameParser _parser = new();

    [ParamsAllValues]
    public Traffic Traffic { get; set; }

    [Params(Frame.DefaultMaxDataLength, ushort.MaxValue)]
    public int Limit { get; set; }

    [Params(1, 16)]
    public int MiB { get; set; }

    /// <summary>How many frames or headers the input has.</summary>
    public int Units { get; private set; }

    [GlobalSetup]
    public void Setup()
    {
        int aligned = Limit / 7 * 7;
        byte[] unit = Traffic switch
        {
            Traffic.FalseHeaders => [0xA5, 0x5A, (byte)Limit, (byte)(Limit >> 8)],
            Traffic.FalseFrames => [0xA5, 0x5A, (byte)aligned, (byte)(aligned >> 8), 0, 0xC3, 0x3C],
            _ => new byte[96],
        };
        if (Traffic == Traffic.Frames)
        {
            Frame.Write(unit, 1, new byte[unit.Length - Frame.Overhead]);
        }

        Units = (MiB << 20) / unit.Length;
        _input = [.. Enumerable.Repeat(unit, Units).SelectMany(bytes => bytes)];
        _parser = new FrameParser(Limit);
    }

    /// <returns>How many attempts the parser reported.</returns>
    [Benchmark]
    public int Parse()
    {
        int attempts = 0;
        for (int at = 0; at < _input.Length; at += 4096)
        {
            attempts += Feed(_input.AsSpan(at, Math.Min(4096, _input.Length - at)));
        }

        _parser.EndInput();
        return attempts + Feed([]);
    }

    private int Feed(ReadOnlySpan<byte> piece)
    {
        int attempts = 0;
        while (_parser.TryRead(ref piece, out _))
        {
            attempts++;
        }

        return attempts;
    }
}
