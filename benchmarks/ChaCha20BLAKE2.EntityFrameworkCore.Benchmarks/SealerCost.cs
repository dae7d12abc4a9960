using System.Security.Cryptography;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Benchmarks;

/// <summary>What a ring's sealer adds to the keyed object under it.</summary>
internal static class SealerCost
{
    public static void Print(int calls, int rounds)
    {
        using XChaCha20BLAKE2bKey key = XChaCha20BLAKE2b.Create(RandomNumberGenerator.GetBytes(32));
        using var ring =
            KeyRing.Parse($"{RandomNumberGenerator.GetHexString(64)},{RandomNumberGenerator.GetHexString(64)}");
        KeyRingSealer sealer = ring.For("benchmark");
        Console.WriteLine("| work | XChaCha20BLAKE2bKey | sealer | ratio |\n|---|---|---|---|");
        foreach (int size in (int[])[16, 1024])
        {
            byte[] message = new byte[size], bare = key.Seal(message), box = sealer.Seal(message);
            Compare($"Seal {size} B", () => key.Seal(message), () => sealer.Seal(message));
            Compare($"Open {size} B", () => key.Open(bare), () => sealer.Open(box));
        }

        void Compare(string work, Action peer, Action ours)
        {
            double[] times = [.. Race.Best(rounds, Repeated(peer), Repeated(ours)).Select(time => 1e9 * time / calls)];
            Console.WriteLine($"| {work} | {times[0]:F0} ns | {times[1]:F0} ns | {times[1] / times[0]:F2} |");
        }

        Action Repeated(Action call) => () =>
        {
            for (int i = 0; i < calls; i++)
            {
                call();
            }
        };
    }
}
