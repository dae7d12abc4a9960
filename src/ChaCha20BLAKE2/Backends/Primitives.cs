using System.Runtime.CompilerServices;

namespace ChaCha20BLAKE2;

/// <summary>All that the constructions need from a back end. Arguments are already checked.</summary>
internal abstract class Primitives
{
    /// <summary>The bytes of a MAC state: libsodium's needs 384. A copy of a state forks it.</summary>
    public const int MacStateSize = 384;

    /// <summary>libsodium declares its state with this alignment.</summary>
    public const int MacStateAlignment = 64;

    /// <summary>The AppContext switch that chooses <see cref="ForArrays"/>.</summary>
    public const string Switch = "ChaCha20BLAKE2.UseLibsodium";

    public static Primitives Managed { get; } = new ManagedPrimitives();

    /// <summary>The back end of the static array methods.</summary>
    public static Primitives ForArrays => AppContext.TryGetSwitch(Switch, out bool on)
        ? Of(on ? Backend.Libsodium : Backend.Managed)
        : Of(ArrayBackend.Default);

    /// <summary>How far below their caller the back end's calls may leave secrets, in bytes: a multiple of 64.</summary>
    protected abstract int StackDepth { get; }

    public static Primitives Of(Backend backend) => backend switch
    {
        Backend.Managed => Managed,
        Backend.Libsodium => LibsodiumPrimitives.Load(),
        _ => throw new ArgumentOutOfRangeException(nameof(backend), backend, "There is no such back end."),
    };

    /// <summary>The aligned part of a stack buffer that is <see cref="MacStateAlignment"/> bytes too long.</summary>
    public static unsafe Span<byte> Align(Span<byte> stack)
    {
        fixed (byte* address = stack)
        {
            return stack.Slice(-(int)address & (MacStateAlignment - 1), stack.Length - MacStateAlignment);
        }
    }

    /// <summary>Zeroes the frames of the calls that the caller has made to this back end.</summary>
    /// <remarks>It calls nothing: on .NET 8, ZeroMemory saves registers below what it zeroes.</remarks>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public unsafe void WipeStack()
    {
        int depth = StackDepth;
        byte* frames = stackalloc byte[depth];
        for (int done = 0; done < depth; done += 64)
        {
            Unsafe.InitBlockUnaligned(frames + done, 0, 64);
        }
    }

    /// <summary>Memory for keys. A MAC state may start it if the length is a multiple of the alignment.</summary>
    public abstract Secret AllocateSecret(int length, string ownerName);

    /// <summary>Original ChaCha20 for an 8-byte nonce, and XChaCha20 for a 24-byte one.</summary>
    public abstract void Xor(
        Span<byte> output, ReadOnlySpan<byte> input, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key, ulong counter);

    public abstract void StartMac(Span<byte> state, int tagSize, ReadOnlySpan<byte> key);

    public abstract void UpdateMac(Span<byte> state, ReadOnlySpan<byte> message);

    /// <summary>Encrypts from block 0, and adds the ciphertext to a MAC.</summary>
    public virtual void XorAndUpdateMac(
        Span<byte> output, ReadOnlySpan<byte> input, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key, Span<byte> state)
    {
        Xor(output, input, nonce, key, counter: 0);
        UpdateMac(state, output);
    }

    /// <summary>Writes the tag and wipes the state.</summary>
    public abstract void FinishMac(Span<byte> tag, Span<byte> state);
}
