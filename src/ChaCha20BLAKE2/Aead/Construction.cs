using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>One of the committing AEADs, written once over both back ends. Arguments are already checked.</summary>
internal abstract class Construction(int nonceSize, byte[] encryptionContext, byte[] macContext)
{
    public const int KeySize = 32;
    public const int MacKeySize = 64;
    public const int MaxTagSize = 64;

    private readonly byte[] _encryptionEnding = Mac.Ending(lengthOfA: 0, encryptionContext);
    private readonly byte[] _macEnding = Mac.Ending(nonceSize, macContext);

    public static Construction ChaCha20 { get; } = new EncryptThenMac(
        ManagedChaCha.OriginalChaCha20.NonceSize,
        [.. "ChaCha20-BLAKE2b 07/12/2021 20:40 ChaCha20.Encrypt()"u8],
        [.. "ChaCha20-BLAKE2b 07/12/2021 20:41 BLAKE2b.KeyedHash()"u8]);

    public static Construction XChaCha20 { get; } = new EncryptThenMac(
        ManagedChaCha.XChaCha20.NonceSize,
        [.. "XChaCha20-BLAKE2b 07/12/2021 20:48 XChaCha20.Encrypt()"u8],
        [.. "XChaCha20-BLAKE2b 07/12/2021 20:49 BLAKE2b.KeyedHash()"u8]);

    public static Construction Siv { get; } = new SyntheticIv(
        [.. "XChaCha20-BLAKE2b-SIV 07/12/2021 20:51 XChaCha20.Encrypt()"u8],
        [.. "XChaCha20-BLAKE2b-SIV 07/12/2021 20:52 BLAKE2b.KeyedHash()"u8]);

    public int NonceSize { get; } = nonceSize;

    public ReadOnlySpan<byte> EncryptionContext => _encryptionEnding.AsSpan()[..^Mac.LengthsSize];

    /// <summary>What follows the nonce when a MAC key is derived.</summary>
    public ReadOnlySpan<byte> MacEnding => _macEnding;

    public static int SizeOf(TagLength tagLength)
    {
        if (tagLength is not (TagLength.BLAKE2b256 or TagLength.BLAKE2b384 or TagLength.BLAKE2b512))
        {
            throw new ArgumentOutOfRangeException(nameof(tagLength), tagLength, "A tag must be 32, 48 or 64 bytes.");
        }

        return (int)tagLength;
    }

    /// <summary>Computes all that depends on the key alone.</summary>
    public virtual void Derive(Subkeys subkeys, ReadOnlySpan<byte> key)
    {
        Primitives primitives = subkeys.Primitives;
        Span<byte> state = subkeys.MacState;
        primitives.StartMac(state, KeySize, key);
        primitives.UpdateMac(state, _encryptionEnding);
        primitives.FinishMac(subkeys.EncryptionKey, state);
        primitives.StartMac(state, MacKeySize, key);
        primitives.WipeStack();
    }

    public abstract void Encrypt(
        Span<byte> output,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> associatedData,
        Subkeys subkeys);

    /// <summary>Writes nothing unless the message, which ends with its tag, is authentic.</summary>
    public abstract bool TryDecrypt(
        Span<byte> plaintext,
        ReadOnlySpan<byte> input,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> associatedData,
        Subkeys subkeys);

    /// <summary>Takes <see cref="Subkeys.MacState"/> or a copy, and restarts it under a nonce's MAC key.</summary>
    protected void StartTag(Span<byte> state, ReadOnlySpan<byte> nonce, Subkeys subkeys)
    {
        Primitives primitives = subkeys.Primitives;
        Span<byte> macKey = stackalloc byte[MacKeySize];
        primitives.UpdateMac(state, nonce);
        primitives.UpdateMac(state, _macEnding);
        primitives.FinishMac(macKey, state);
        primitives.StartMac(state, subkeys.TagSize, macKey);
        CryptographicOperations.ZeroMemory(macKey);
    }
}
