using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaCha20BLAKE2;

/// <summary>
/// XChaCha20-BLAKE2b-SIV: the tag covers the plaintext, and its first 24 bytes are the cipher's nonce.
/// </summary>
internal sealed class SyntheticIv(byte[] encryptionContext, byte[] macContext)
    : Construction(nonceSize: 0, encryptionContext, macContext)
{
    private const int CipherNonceSize = ManagedChaCha.XChaCha20.NonceSize;
    private const int BlockSize = ManagedChaCha.XChaCha20.BlockSize;
    private const int PieceSize = 8192;

    public override void Derive(Subkeys subkeys, ReadOnlySpan<byte> key)
    {
        // With no nonce, the MAC key too depends on the key alone.
        base.Derive(subkeys, key);
        StartTag(subkeys.MacState, nonce: [], subkeys);
        subkeys.Primitives.WipeStack();
    }

    public override void Encrypt(
        Span<byte> output,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> associatedData,
        Subkeys subkeys)
    {
        Span<byte> tag = output[plaintext.Length..];
        Mac mac = new(subkeys.Primitives, stackalloc byte[Mac.StackSize]);
        mac.Resume(subkeys.MacState);
        mac.Finish(tag, associatedData, plaintext);
        subkeys.Primitives.Xor(
            output[..plaintext.Length], plaintext, tag[..CipherNonceSize], subkeys.EncryptionKey, counter: 0);
        subkeys.Primitives.WipeStack();
    }

    public override bool TryDecrypt(
        Span<byte> plaintext,
        ReadOnlySpan<byte> input,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> associatedData,
        Subkeys subkeys)
    {
        ReadOnlySpan<byte> ciphertext = input[..plaintext.Length], tag = input[plaintext.Length..];

        // Taken before any call, whose frames would otherwise lie in it, out of the reach of WipeStack.
        Span<byte> buffer = stackalloc byte[PieceSize], expected = stackalloc byte[MaxTagSize];
        Mac mac = new(subkeys.Primitives, stackalloc byte[Mac.StackSize]);
        mac.Resume(subkeys.MacState);
        mac.Update(associatedData);

        // The tag covers plaintext that the caller must not see yet, so it is made piece by piece on the stack.
        // Once the tag is right, the last piece is still there, and those before it are decrypted again.
        Span<byte> piece = buffer[..0];
        for (int done = 0; done < ciphertext.Length; done += piece.Length)
        {
            piece = buffer[..Math.Min(PieceSize, ciphertext.Length - done)];
            subkeys.Primitives.Xor(
                piece,
                ciphertext.Slice(done, piece.Length),
                tag[..CipherNonceSize],
                subkeys.EncryptionKey,
                counter: (ulong)done / BlockSize);
            mac.Update(piece);
        }

        expected = expected[..tag.Length];
        mac.Finish(expected, associatedData.Length, ciphertext.Length);
        bool authentic = Tags.MatchAndWipe(expected, tag);
        if (authentic)
        {
            int before = ciphertext.Length - piece.Length;
            piece.CopyTo(plaintext[before..]);
            if (before > 0)
            {
                subkeys.Primitives.Xor(
                    plaintext[..before],
                    ciphertext[..before],
                    tag[..CipherNonceSize],
                    subkeys.EncryptionKey,
                    counter: 0);
            }
        }

        CryptographicOperations.ZeroMemory(buffer[..Math.Min(PieceSize, ciphertext.Length)]);
        subkeys.Primitives.WipeStack();
        return authentic;
    }
}
