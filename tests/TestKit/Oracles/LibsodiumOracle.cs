namespace TestKit;

internal sealed unsafe class LibsodiumOracle : Oracle
{
    public override byte[] ChaCha20(byte[] input, byte[] nonce, byte[] key, ulong counter = 0) =>
        Output(input.Length, output => nonce.Length switch
        {
            8 => NativeSodium.OriginalXor(output, input, input.Length, nonce, counter, key),
            12 => NativeSodium.IetfXor(output, input, input.Length, nonce, checked((uint)counter), key),
            _ => NativeSodium.ExtendedXor(output, input, input.Length, nonce, counter, key),
        });

    public override byte[] HChaCha20(byte[] nonce, byte[] key) =>
        Output(32, subkey => NativeSodium.HChaCha20(subkey, nonce, key, null));

    public override byte[] Blake2b(int size, byte[] message, byte[] key) =>
        Output(size, hash => NativeSodium.Blake2b(hash, size, message, message.Length, key, key.Length));

    public override byte[] Poly1305(byte[] message, byte[] key) =>
        Output(16, tag => NativeSodium.Poly1305(tag, message, message.Length, key));

    public override byte[] ChaCha20Poly1305(byte[] plaintext, byte[] nonce, byte[] key, byte[] ad) =>
        Output(plaintext.Length + 16, box => nonce.Length == 12
            ? NativeSodium.IetfEncrypt(box, out _, plaintext, plaintext.Length, ad, ad.Length, null, nonce, key)
            : NativeSodium.ExtendedEncrypt(box, out _, plaintext, plaintext.Length, ad, ad.Length, null, nonce, key));

    public override string ToString() => "libsodium";

    private static byte[] Output(int size, Func<byte[], int> call)
    {
        byte[] output = new byte[size];
        Assert.Equal(0, call(output));
        return output;
    }
}
