using System.Diagnostics;
using ChaCha20BLAKE2;
using Microsoft.Win32.SafeHandles;

namespace Benchmarks;

/// <summary>The cost of 4 KiB at a random place in a cached file, beside the same read of raw bytes.</summary>
internal static class RandomReads
{
    private const int ReadSize = 4 * Inputs.KiB;
    private const int Reads = 50_000;

    public static string Measure(params int[] mebibytes) => Markdown.Table(
        ["file", "offsets", "median", "99th percentile", "unencrypted, median"], mebibytes.SelectMany(Rows));

    private static string[][] Rows(int mebibytes)
    {
        using FileSecret secret = FileSecret.FromKey(Inputs.Key);
        using FileStream file = File.Create(Path.GetTempFileName(), bufferSize: 1, FileOptions.DeleteOnClose);
        using (EncryptingStream writer = new(file, secret, leaveOpen: true))
        {
            byte[] piece = Inputs.Message(Inputs.MiB);
            for (int i = 0; i < mebibytes; i++)
            {
                writer.Write(piece);
            }

            writer.Complete();
        }

        file.Flush(flushToDisk: true);
        file.Position = 0;
        using DecryptingStream reader = DecryptingStream.Open(file, secret, leaveOpen: true);
        SafeFileHandle handle = file.SafeFileHandle;
        byte[] buffer = new byte[ReadSize];
        Race.WarmUp(() => reader.ReadAt(buffer, 0));
        return [Row("multiples of 4 KiB", ReadSize), Row("any", 1)];

        string[] Row(string offsets, int alignment)
        {
            double[] ours = Time(offset => reader.ReadAt(buffer, offset), reader.Length, alignment);
            double[] raw = Time(offset => RandomAccess.Read(handle, buffer, offset), file.Length, alignment);
            return
            [
                $"{mebibytes:N0} MiB", offsets, Markdown.Time(ours[Reads / 2]), Markdown.Time(ours[Reads / 100 * 99]),
                Markdown.Time(raw[Reads / 2]),
            ];
        }
    }

    /// <returns>The seconds of each read, in rising order.</returns>
    private static double[] Time(Func<long, int> readAt, long length, int alignment) =>
    [
        .. Enumerable.Range(0, Reads).Select(_ =>
        {
            long offset = Random.Shared.NextInt64(length - ReadSize) / alignment * alignment;
            long start = Stopwatch.GetTimestamp();
            readAt(offset);
            return (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
        }).Order(),
    ];
}
