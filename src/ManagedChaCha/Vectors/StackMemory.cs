using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics.X86;
using System.Security.Cryptography;

namespace ManagedChaCha;

internal static unsafe partial class StackMemory
{
    /// <remarks>
    /// Calls would cost a packet a tenth of its time. On x86 the tests of the dead stack show that the JIT keeps these
    /// stores; another compiler might drop them.
    /// </remarks>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static partial void Wipe(void* start, nint length)
    {
        Debug.Assert(length % Alignment == 0);
        if (!Avx2.IsSupported)
        {
            CryptographicOperations.ZeroMemory(new Span<byte>(start, (int)length));
            return;
        }

        for (byte* line = (byte*)start, end = line + length; line < end; line += Alignment)
        {
            Unsafe.InitBlockUnaligned(line, 0, Alignment);
        }
    }
}
