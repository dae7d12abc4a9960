using System.Collections.Concurrent;

namespace Benchmarks;

/// <summary>The fixed, public inputs that every contender gets.</summary>
internal static class Inputs
{
    public const int KiB = 1024, MiB = 1024 * KiB;

    public static readonly byte[] Key = Bytes(32, seed: 1), AssociatedData = Bytes(16, seed: 2);

    public static readonly byte[] Nonce8 = Bytes(8, seed: 3), Nonce12 = Bytes(12, seed: 3);
    public static readonly byte[] Nonce16 = Bytes(16, seed: 3);

    public static readonly byte[] Nonce24 = Bytes(24, seed: 3), Nonce28 = Bytes(28, seed: 3);

    private static readonly ConcurrentDictionary<int, byte[]> s_messages = [];
    private static readonly ConcurrentDictionary<(string Use, int Size), byte[]> s_buffers = [];

    /// <summary>The same array for every caller, which must not change it.</summary>
    public static byte[] Message(int size) => s_messages.GetOrAdd(size, Bytes, 4);

    /// <summary>The same array for every caller with that use for it.</summary>
    public static byte[] Buffer(string use, int size) =>
        s_buffers.GetOrAdd((use, size), key => new byte[key.Size]);

    public static string Describe(int size) => (size % MiB, size % KiB) switch
    {
        (0, _) => $"{size / MiB} MiB",
        (_, 0) => $"{size / KiB} KiB",
        _ => $"{size} B",
    };

    private static byte[] Bytes(int size, int seed)
    {
        byte[] bytes = new byte[size];
        new Random(seed).NextBytes(bytes);
        return bytes;
    }
}
