using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using static System.Runtime.CompilerServices.MethodImplOptions;
using static ManagedChaCha.ChaChaState;
using static ManagedChaCha.Keystream;

namespace ManagedChaCha;

/// <summary>
/// The fast twin of <see cref="Rfc8439"/>, from which it differs in two ways. Block 0, with the Poly1305 key, shares
/// the message's last pass, since alone it is a serial chain. And the ciphertext, its padding and the lengths go to the
/// vector Poly1305 in one call.
/// </summary>
internal readonly unsafe ref partial struct PacketAead
{
    private const int ScratchSize = Poly1305State.ScratchSize;

    [MethodImpl(AggressiveInlining)]
    public partial void Encrypt(Span<byte> tag)
    {
        switch (Fitting((uint)_input.Length + BlockSize))
        {
            case Kernel.Vector512:
                Encrypt<ChaChaLanes512, Vector512<uint>>(tag);
                break;
            case Kernel.Vector256:
                Encrypt<ChaChaLanes256, Vector256<uint>>(tag);
                break;
            case Kernel.Vector128:
                Encrypt<ChaChaLanes128, Vector128<uint>>(tag);
                break;
            default:
                Rfc8439.Encrypt(_output, tag, _input, _nonce, _key, _associatedData);
                break;
        }
    }

    [MethodImpl(AggressiveInlining)]
    public partial bool TryDecrypt(ReadOnlySpan<byte> tag) => Fitting((uint)_input.Length + BlockSize) switch
    {
        Kernel.Vector512 => TryDecrypt<ChaChaLanes512, Vector512<uint>>(tag),
        Kernel.Vector256 => TryDecrypt<ChaChaLanes256, Vector256<uint>>(tag),
        Kernel.Vector128 => TryDecrypt<ChaChaLanes128, Vector128<uint>>(tag),
        _ => Rfc8439.TryDecrypt(_output, _input, tag, _nonce, _key, _associatedData),
    };

    /// <summary>The pass starts at the bulk's last block, which it does not need, and that one jumps to 0.</summary>
    [MethodImpl(AggressiveInlining)]
    private static PassStart BlockZeroAndAfter(int bulk) => new((uint)bulk / BlockSize, 0 - ((uint)bulk / BlockSize));

    [MethodImpl(AggressiveOptimization | NoInlining)]
    private void Encrypt<TLanes, T>(Span<byte> tag)
        where TLanes : struct, IChaChaLanes<T>
        where T : unmanaged
    {
        Memory memory;
        byte* state = (byte*)StackMemory.Align(&memory), keystream = state + BlockSize;
        Create(out *(ChaChaState*)state, _nonce, _key, counter: 0);
        int bulk = _input.Length & -Passes<TLanes, T>.SetSize, rest = _input.Length - bulk;
        fixed (byte* to = _output, from = _input)
        {
            int written = Passes<TLanes, T>.XorBulkAndWriteLast(
                to, from, bulk, (uint*)state, block: 1, keystream, BlockSize + rest, BlockZeroAndAfter(bulk));
            Passes<TLanes, T>.XorBytes(to + bulk, from + bulk, keystream + BlockSize, rest);
            StackMemory.Wipe(keystream + BlockSize, written - BlockSize);
        }

        ComputeTag<T>(tag, _output, keystream);
        StackMemory.Wipe(state, 2 * BlockSize);
        StackMemory.WipeSpills();
    }

    [MethodImpl(AggressiveOptimization | NoInlining)]
    private bool TryDecrypt<TLanes, T>(ReadOnlySpan<byte> tag)
        where TLanes : struct, IChaChaLanes<T>
        where T : unmanaged
    {
        Memory memory;
        byte* state = (byte*)StackMemory.Align(&memory), keystream = state + BlockSize;
        Create(out *(ChaChaState*)state, _nonce, _key, counter: 0);

        // No plaintext may be written yet, so the set that runs beside block 0 goes to the buffer too.
        int bulk = Passes<TLanes, T>.LeastBulk((uint)_input.Length + BlockSize), rest = _input.Length - bulk;
        int written = Passes<TLanes, T>.WriteLast(keystream, BlockSize + rest, (uint*)state, BlockZeroAndAfter(bulk));

        Poly1305State.Block block;
        Span<byte> expected = new(&block, Poly1305.TagSize);
        ComputeTag<T>(expected, _input, keystream);
        bool authentic = Tags.MatchAndWipe(expected, tag);
        if (authentic)
        {
            fixed (byte* to = _output, from = _input)
            {
                Passes<TLanes, T>.XorBytes(to + bulk, from + bulk, keystream + BlockSize, rest);
                Passes<TLanes, T>.XorBulk(to, from, bulk, (uint*)state, block: 1);
            }
        }
        else
        {
            _output.Clear();
        }

        StackMemory.Wipe(state, BlockSize + written);
        StackMemory.WipeSpills();
        return authentic;
    }

    [MethodImpl(AggressiveInlining)]
    private void ComputeTag<T>(Span<byte> tag, ReadOnlySpan<byte> ciphertext, byte* keystream)
    {
        ReadOnlySpan<byte> oneTimeKey = new(keystream, Poly1305.KeySize);
        if (typeof(T) == typeof(Vector128<uint>) || ciphertext.Length < Poly1305State.ShortestAead)
        {
            Rfc8439.ComputeTag(tag, ciphertext, _associatedData, oneTimeKey);
        }
        else
        {
            Poly1305State.Create(out Poly1305State mac, oneTimeKey);
            mac.FinishAead(tag, ciphertext, _associatedData, scratch: keystream + LongestLastPass);
        }
    }

    /// <summary>The cipher's state, its last pass and Poly1305's scratch, so the frames below stay small.</summary>
    /// <remarks>A stackalloc would have the JIT copy every span argument, which shows at 64 bytes.</remarks>
    [StructLayout(LayoutKind.Sequential, Size = StackMemory.Alignment + BlockSize + LongestLastPass + ScratchSize)]
    private struct Memory;
}
