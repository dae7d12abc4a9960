using System.Runtime.CompilerServices;

namespace ManagedChaCha;

internal static unsafe class StackMemory
{
    public const int Alignment = 64;

    /// <summary>The first cache line of a buffer that is <see cref="Alignment"/> bytes longer than needed.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void* Align(void* buffer) => (void*)(((nuint)buffer + Alignment) & ~(nuint)(Alignment - 1));
}
