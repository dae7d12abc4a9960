using System.Data.Common;
using Microsoft.EntityFrameworkCore.Diagnostics;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Benchmarks;

/// <summary>Collects in full at intervals, and notes what is left. As an interceptor it ticks at each query.</summary>
internal sealed class HeapWatch(int every) : DbCommandInterceptor
{
    private int _ticks;

    public double MostMiB { get; private set; }

    public static double LiveMiB() => GC.GetTotalMemory(forceFullCollection: true) / 1048576.0;

    public void Tick()
    {
        if (_ticks++ % every == 0)
        {
            MostMiB = Math.Max(MostMiB, LiveMiB());
        }
    }

    public override InterceptionResult DataReaderDisposing(
        DbCommand command, DataReaderDisposingEventData eventData, InterceptionResult result)
    {
        Tick();
        return result;
    }
}
