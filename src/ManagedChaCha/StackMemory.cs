using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace ManagedChaCha;

internal static unsafe partial class StackMemory
{
    public const int Alignment = 64;

    /// <summary>The first cache line of a buffer that is <see cref="Alignment"/> bytes longer than needed.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void* Align(void* buffer) => (void*)(((nuint)buffer + Alignment) & ~(nuint)(Alignment - 1));

    /// <summary>Zeroes whole lines of 64 bytes.</summary>
    public static partial void Wipe(void* start, nint length);

    /// <summary>
    /// Zeroes the frames of the kernels that the caller has called, where the JIT has spilled registers. It reaches
    /// only small frames, so a method that has a large buffer calls this for its own callees.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void WipeSpills()
    {
        Frames frames;
        Wipe(&frames, sizeof(Frames));
    }

    [StructLayout(LayoutKind.Sequential, Size = 8 * Alignment)]
    private struct Frames;
}
