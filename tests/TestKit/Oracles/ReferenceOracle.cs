namespace TestKit;

internal sealed class ReferenceOracle : Oracle
{
    public override byte[] ChaCha20(byte[] input, byte[] nonce, byte[] key, ulong counter = 0) => nonce.Length == 24
        ? ReferenceChaCha.Xor(input, nonce[16..], HChaCha20(nonce[..16], key), counter)
        : ReferenceChaCha.Xor(input, nonce, key, counter);

    public override byte[] HChaCha20(byte[] nonce, byte[] key) => ReferenceChaCha.HChaCha(nonce, key);

    public override byte[] Blake2b(int size, byte[] message, byte[] key) => ReferenceBlake2b.Hash(size, message, key);

    public override byte[] Poly1305(byte[] message, byte[] key) => ReferencePoly1305.Tag(message, key);

    public override byte[] ChaCha20Poly1305(byte[] plaintext, byte[] nonce, byte[] key, byte[] ad)
    {
        if (nonce.Length == 24)
        {
            return ChaCha20Poly1305(plaintext, [0, 0, 0, 0, .. nonce[16..]], HChaCha20(nonce[..16], key), ad);
        }

        // RFC 8439, section 2.8.
        byte[] ciphertext = ChaCha20(plaintext, nonce, key, counter: 1);
        byte[] lengths = [.. LittleEndian(ad.Length, 8), .. LittleEndian(ciphertext.Length, 8)];
        byte[] authenticated = [.. Padded(ad), .. Padded(ciphertext), .. lengths];
        return [.. ciphertext, .. Poly1305(authenticated, ChaCha20(new byte[32], nonce, key))];
    }

    public override string ToString() => "the reference";

    private static byte[] Padded(byte[] bytes) => [.. bytes, .. new byte[(16 - (bytes.Length % 16)) % 16]];
}
