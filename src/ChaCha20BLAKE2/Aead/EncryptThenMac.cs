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
        Mac mac = new(subkeys.Primitives, stackalloc byte[Mac.StackSize]);
        mac.Resume(subkeys.MacState);
        StartTag(mac.State, nonce, subkeys);
        mac.Update(associatedData);
        subkeys.Primitives.XorAndUpdateMac(
            output[..plaintext.Length], plaintext, nonce, subkeys.EncryptionKey, mac.State);
        mac.Finish(output[plaintext.Length..], associatedData.Length, plaintext.Length);
        subkeys.Primitives.WipeStack();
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
        Mac mac = new(subkeys.Primitives, stackalloc byte[Mac.StackSize]);
        mac.Resume(subkeys.MacState);
        StartTag(mac.State, nonce, subkeys);
        mac.Finish(expected, associatedData, ciphertext);
        bool authentic = Tags.MatchAndWipe(expected, input[plaintext.Length..]);
        if (authentic)
        {
            subkeys.Primitives.Xor(plaintext, ciphertext, nonce, subkeys.EncryptionKey, counter: 0);
        }

        subkeys.Primitives.WipeStack();
        return authentic;
    }
}
