namespace TestKit;

/// <summary>The benchmarks' smoke tests compile this file too.</summary>
internal static class Allocation
{
    /// <summary>The fewest bytes that any of up to five calls allocates on this thread.</summary>
    public static long LeastOf(Action call)
    {
        // The runtime itself may allocate on this thread, to load a type or compile a method, but not every time.
        long least = long.MaxValue;
        for (int attempt = 0; attempt < 5 && least > 0; attempt++)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            call();
            least = Math.Min(least, GC.GetAllocatedBytesForCurrentThread() - before);
        }

        return least;
    }
}
