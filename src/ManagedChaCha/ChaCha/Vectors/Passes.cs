using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using static ManagedChaCha.ChaChaState;

namespace ManagedChaCha;

/// <summary>
/// Splits a run of keystream among the kernels of one width. The <i>bulk</i> is whole sets, XORed straight into the
/// output. The <i>last pass</i> is fitted to the rest: it writes 1 to 7 strips to a buffer, four of them as a set.
/// </summary>
internal static unsafe class Passes<TLanes, T>
    where TLanes : struct, IChaChaLanes<T>
    where T : unmanaged
{
    private static int StripSize => 4 * sizeof(T);

    public static int SetSize => 16 * sizeof(T);

    /// <summary>The bytes of the strips for which a set leaves room in the registers.</summary>
    private static int BesideASet
    {
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        get => ColumnKernel<TLanes, T>.HasManyRegisters ? 3 * StripSize : StripSize;
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Xor(byte* output, byte* input, int length, uint* state)
    {
        LastPassMemory memory;
        byte* keystream = (byte*)StackMemory.Align(&memory);
        int bulk = length & -SetSize, rest = length - bulk;
        if (rest == 0)
        {
            XorBulk(output, input, bulk, state, block: 0);
        }
        else
        {
            PassStart last = new((uint)bulk / BlockSize);
            int written = XorBulkAndWriteLast(output, input, bulk, state, block: 0, keystream, rest, last);
            XorBytes(output + bulk, input + bulk, keystream, rest);
            StackMemory.Wipe(keystream, written);
        }

        StackMemory.WipeSpills();
    }

    /// <summary>XORs whole sets, of which the first starts at <paramref name="block"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void XorBulk(byte* output, byte* input, int bulk, uint* state, uint block)
    {
        Debug.Assert(bulk % SetSize == 0);
        int pairs = typeof(T) == typeof(Vector128<uint>) ? 0 : (int)((uint)bulk / (uint)(2 * SetSize));
        if (pairs > 0 && typeof(T) == typeof(Vector512<uint>))
        {
            ColumnKernel<TLanes, T>.XorSetPairs(output, input, state, block, pairs);
        }
        else if (pairs > 0)
        {
            SpilledPairKernel<TLanes, T>.XorSetPairs(output, input, state, block, pairs);
        }

        for (int done = pairs * 2 * SetSize; done < bulk; done += SetSize)
        {
            ColumnKernel<TLanes, T>.XorSet(output + done, input + done, state, new(block + ((uint)done / BlockSize)));
        }
    }

    /// <summary>Writes a last pass that covers <paramref name="rest"/> bytes, and returns its size.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int WriteLast(byte* keystream, int rest, uint* state, PassStart start)
    {
        Debug.Assert(rest > 0 && rest <= SetSize + BesideASet);
        int size = Clear(keystream, rest);
        if (size < SetSize)
        {
            RowKernel<TLanes, T>.XorStrips(keystream, (int)((uint)size / (uint)StripSize), state, start);
        }
        else if (size == SetSize)
        {
            ColumnKernel<TLanes, T>.XorSet(keystream, keystream, state, start);
        }
        else
        {
            int before = size - SetSize;
            byte* set = keystream + before;
            XorSetAndStrips(set, set, start.Block + ((uint)before / BlockSize), keystream, before, state, start);
        }

        return size;
    }

    /// <summary>Both of those, with the bulk's last set beside the last pass where that fits.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int XorBulkAndWriteLast(
        byte* output, byte* input, int bulk, uint* state, uint block, byte* keystream, int rest, PassStart start)
    {
        bool beside = bulk > 0 && rest <= BesideASet;
        int before = beside ? bulk - SetSize : bulk;
        XorBulk(output, input, before, state, block);
        if (!beside)
        {
            return WriteLast(keystream, rest, state, start);
        }

        int size = Clear(keystream, rest);
        block += (uint)before / BlockSize;
        XorSetAndStrips(output + before, input + before, block, keystream, size, state, start);
        return size;
    }

    /// <summary>The bulk that leaves the last pass a set of its own, if its strips fit beside one.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int LeastBulk(uint length) => (int)Math.Max((long)length - BesideASet - 1, 0) & -SetSize;

    /// <summary>XORs any number of bytes, in place or not.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void XorBytes(byte* output, byte* input, byte* keystream, nint length)
    {
        nint last = length - sizeof(T);
        if (last < 0)
        {
            Keystream.XorWords(output, input, keystream, length);
            return;
        }

        // The last vector may overlap the one before it, so it is read before that is written.
        T lastInput = Unsafe.ReadUnaligned<T>(input + last);
        for (nint i = 0; i < last; i += sizeof(T))
        {
            Unsafe.WriteUnaligned(output + i, TLanes.Xor(Unsafe.ReadUnaligned<T>(input + i), *(T*)(keystream + i)));
        }

        Unsafe.WriteUnaligned(output + last, TLanes.Xor(lastInput, Unsafe.ReadUnaligned<T>(keystream + last)));
    }

    /// <summary>Zeroes whole strips, which the kernels then turn into keystream. Returns their size.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static int Clear(byte* keystream, int length)
    {
        int size = (length + StripSize - 1) & -StripSize;
        StackMemory.Wipe(keystream, size);
        return size;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void XorSetAndStrips(
        byte* output, byte* input, uint block, byte* buffer, int size, uint* state, PassStart start)
    {
        if (ColumnKernel<TLanes, T>.HasManyRegisters)
        {
            int strips = (int)((uint)size / (uint)StripSize);
            ColumnKernel<TLanes, T>.XorSetAndStrips(output, input, block, buffer, strips, state, start);
        }
        else
        {
            SpilledPairKernel<TLanes, T>.XorSetAndStrip(output, input, block, buffer, state, start);
        }
    }
}

/// <summary>Room for the aligned keystream of the longest last pass.</summary>
[StructLayout(LayoutKind.Sequential, Size = StackMemory.Alignment + Keystream.LongestLastPass)]
file struct LastPassMemory;
