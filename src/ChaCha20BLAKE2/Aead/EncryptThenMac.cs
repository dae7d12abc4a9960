using ManagedChaCha;

namespace ChaCha20BLAKE2;

/// <summary>
/// ChaCha20-BLAKE2b and XChaCha20-BLAKE2b: the tag covers the ciphertext, under a key for each nonce.
/// </summary>
internal sealed class EncryptThenMac(int nonceSize, byte[] encryptionContext, byte[] macContext)
    : Construction(nonceSize, encryptionContext, macContext)
{
    public override void Encrypt(
        Span<byte> output,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> associatedData,
        Subkeys subkeys)
    {
        Span<byte> ciphertext = output[..plaintext.Length];
        subkeys.Primitives.Xor(ciphertext, plaintext, nonce, subkeys.EncryptionKey, counter: 0);
        ComputeTag(output[plaintext.Length..], ciphertext, nonce, associatedData, subkeys);
    }

    public override bool TryDecrypt(
        Span<byte> plaintext,
        ReadOnlySpan<byte> input,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> associatedData,
        Subkeys subkeys)
    {
        ReadOnlySpan<byte> ciphertext = input[..plaintext.Length];
        Span<byte> expected = stackalloc byte[MaxTagSize];
        expected = expected[..subkeys.TagSize];
        ComputeTag(expected, ciphertext, nonce, associatedData, subkeys);
        if (!Tags.MatchAndWipe(expected, input[plaintext.Length..]))
        {
            return false;
        }

        subkeys.Primitives.Xor(plaintext, ciphertext, nonce, subkeys.EncryptionKey, counter: 0);
        return true;
    }

    private void ComputeTag(
        Span<byte> tag,
        ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> associatedData,
        Subkeys subkeys)
    {
        Mac mac = new(subkeys.Primitives, stackalloc byte[Mac.StackSize]);
        StartTag(mac.State, nonce, subkeys);
        mac.Finish(tag, associatedData, ciphertext);
    }
}
