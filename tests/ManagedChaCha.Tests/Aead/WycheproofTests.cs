using System.Security.Cryptography;
using System.Text.Json;

namespace ManagedChaCha.Tests;

/// <summary>Project Wycheproof's cases, read from the folder that WYCHEPROOF_DIR names.</summary>
public sealed class WycheproofTests : KernelTests
{
    [Theory, MemberData(nameof(EveryKernel))]
    public void EveryChaCha20Poly1305CaseGivesItsResult(Kernel kernel)
    {
        string? folder = Environment.GetEnvironmentVariable("WYCHEPROOF_DIR");
        Assert.SkipWhen(string.IsNullOrEmpty(folder), "WYCHEPROOF_DIR is not set.");
        using KernelLimit limit = Use(kernel);
        string path = Path.Join(folder, "chacha20_poly1305_test.json");
        using JsonDocument file = JsonDocument.Parse(File.ReadAllBytes(path));
        KnownAnswer[] cases =
        [
            .. file.RootElement.GetProperty("testGroups").EnumerateArray()
                .SelectMany(group => group.GetProperty("tests").EnumerateArray())
                .Select(test => new KnownAnswer(test)),
        ];
        Assert.Equal(file.RootElement.GetProperty("numberOfTests").GetInt32(), cases.Length);
        Assert.All(cases, Run);
    }

    private static void Run(KnownAnswer test)
    {
        byte[] key = test.Bytes("key"), nonce = test.Bytes("iv"), ad = test.Bytes("aad"), message = test.Bytes("msg");
        byte[] ciphertext = test.Bytes("ct"), tag = test.Bytes("tag"), box = [.. ciphertext, .. tag];
        byte[] output = new byte[message.Length + 16], plaintext = Inputs.Filled(ciphertext.Length, 7);
        if (nonce.Length != IetfChaCha20Poly1305.NonceSize)
        {
            Assert.Equal("invalid", test.Text("result"));
            Expect.WrongSize("nonce", 12, () => IetfChaCha20Poly1305.Encrypt(output, message, nonce, key, ad));
            Expect.WrongSize("nonce", 12, () => IetfChaCha20Poly1305.Decrypt(plaintext, box, nonce, key, ad));
        }
        else if (test.Text("result") == "valid")
        {
            IetfChaCha20Poly1305.Encrypt(output, message, nonce, key, ad);
            Assert.Equal(box, output);
            IetfChaCha20Poly1305.Decrypt(plaintext, box, nonce, key, ad);
            Assert.Equal(message, plaintext);
            Assert.Equal(box, Oracle.Reference.ChaCha20Poly1305(message, nonce, key, ad));
        }
        else
        {
            Assert.ThrowsAny<CryptographicException>(
                () => IetfChaCha20Poly1305.Decrypt(plaintext, box, nonce, key, ad));
            Assert.Equal(new byte[plaintext.Length], plaintext);
            Assert.False(IetfChaCha20Poly1305.TryDecryptDetached(plaintext, ciphertext, tag, nonce, key, ad));
        }
    }
}
