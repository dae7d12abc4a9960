using System.Diagnostics;
using Microsoft.EntityFrameworkCore;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Benchmarks;

/// <summary>How the maintenance calls grow with the table, which a bulk copy has filled without digests.</summary>
internal static class MaintenanceCost
{
    private const int MostToReseal = 100_000;

    public static async Task PrintAsync(params int[] sizes)
    {
        Console.WriteLine("| rows | call | time | most live heap |\n|---|---|---|---|");
        foreach (int rows in sizes)
        {
            using var store = new Store(options => new EncryptedPeople(options));
            store.Fill(rows, withDigests: false);
            await MeasureAsync("RebuildLookupsAsync", db => db.RebuildLookupsAsync());
            await MeasureAsync("VerifyEncryptionAsync", async db =>
                (await db.VerifyEncryptionAsync()).Properties.Sum(p => p.IsSound ? p.Boxes : 0) / 2);
            if (rows <= MostToReseal)
            {
                store.Rotate();
                await MeasureAsync("ResealAsync", async db => await db.ResealAsync() / 2);
            }

            async Task MeasureAsync(string name, Func<DbContext, Task<long>> call)
            {
                var heap = new HeapWatch(every: 100);
                using DbContext db = store.Open(interceptors: heap);
                long start = Stopwatch.GetTimestamp();
                Race.Expect(rows, await call(db));
                double seconds = Stopwatch.GetElapsedTime(start).TotalSeconds;
                Console.WriteLine($"| {rows:N0} | {name} | {seconds:F2} s | {heap.MostMiB:F1} MiB |");
            }
        }
    }
}
