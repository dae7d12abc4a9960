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

    /// <summary>The same array for every caller, which must not change it.</summary>
    public static byte[] Message(int size) => s_messages.GetOrAdd(size, Bytes, 4);

    public static string Describe(int size) =>
        size % MiB == 0 ? $"{size / MiB} MiB" : size % KiB == 0 ? $"{size / KiB} KiB" : $"{size} B";

    private static byte[] Bytes(int size, int seed)
    {
        byte[] bytes = new byte[size];
        new Random(seed).NextBytes(bytes);
        return bytes;
    }
}
