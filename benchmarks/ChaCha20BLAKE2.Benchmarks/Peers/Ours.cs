using ChaCha20BLAKE2;
using FXChaCha20DotNet;
using ManagedChaCha;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>This project's code as contenders.</summary>
internal static class Ours
{
    private const string Name = Contender.Ours;

    public static Contender ChaCha =>
        Contender.Cipher("ChaCha20", Name, (o, i) => ChaCha20.Encrypt(o, i, Nonce12, Key));

    public static Contender XChaCha =>
        Contender.Cipher("XChaCha20", Name, (o, i) => XChaCha20.Encrypt(o, i, Nonce24, Key));

    public static Contender Fx =>
        Contender.Cipher("FXChaCha20", Name, (o, i) => FXChaCha20.Encrypt(o, i, Nonce24, Key));

    public static Contender Fxx =>
        Contender.Cipher("FXXChaCha20", Name, (o, i) => FXXChaCha20.Encrypt(o, i, Nonce28, Key));

    public static Contender HChaCha =>
        Contender.Hash("HChaCha20", Name, 32, (o, i) => HChaCha20.DeriveKey(o, Nonce16, i));

    public static Contender Poly => Contender.Hash("Poly1305", Name, 16, (o, i) => Poly1305.ComputeTag(o, i, Key));

    public static Contender Blake => Contender.Hash("BLAKE2b", Name, 64, (o, i) => BLAKE2b.ComputeHash(o, i));

    public static Contender ChaChaPoly => Contender.Aead(
        "ChaCha20-Poly1305",
        Name,
        IetfChaCha20Poly1305.TagSize,
        (o, i) => IetfChaCha20Poly1305.Encrypt(o, i, Nonce12, Key, AssociatedData),
        (o, i) => IetfChaCha20Poly1305.Decrypt(o, i, Nonce12, Key, AssociatedData));

    public static Contender XChaChaPoly => Contender.Aead(
        "XChaCha20-Poly1305",
        Name,
        XChaCha20Poly1305.TagSize,
        (o, i) => XChaCha20Poly1305.Encrypt(o, i, Nonce24, Key, AssociatedData),
        (o, i) => XChaCha20Poly1305.Decrypt(o, i, Nonce24, Key, AssociatedData));

    public static Contender ChaChaOn(Kernel kernel)
    {
        Contender contender = Contender.Cipher("ChaCha20", $"{Name} {kernel}", (output, input) =>
        {
            using KernelLimit limit = Kernels.Limit(kernel);
            ChaCha20.Encrypt(output, input, Nonce12, Key);
        });
        return contender with { IsPresent = kernel <= Kernels.Widest };
    }

    public static Contender ChaChaBlake(Backend backend)
    {
        ChaCha20BLAKE2bKey key = ChaCha20BLAKE2b.Create(Key, backend: backend);
        return Contender.Aead(
            "ChaCha20-BLAKE2b",
            On(backend),
            key.TagSize,
            (o, i) => key.Encrypt(o, i, Nonce8, AssociatedData),
            (o, i) => key.Decrypt(o, i, Nonce8, AssociatedData));
    }

    public static Contender XChaChaBlake(Backend backend)
    {
        XChaCha20BLAKE2bKey key = XChaCha20BLAKE2b.Create(Key, backend: backend);
        return Contender.Aead(
            "XChaCha20-BLAKE2b",
            On(backend),
            key.TagSize,
            (o, i) => key.Encrypt(o, i, Nonce24, AssociatedData),
            (o, i) => key.Decrypt(o, i, Nonce24, AssociatedData));
    }

    public static Contender Siv(Backend backend)
    {
        XChaCha20BLAKE2bSIVKey key = XChaCha20BLAKE2bSIV.Create(Key, backend: backend);
        return Contender.Aead(
            "XChaCha20-BLAKE2b-SIV",
            On(backend),
            key.TagSize,
            (o, i) => key.Encrypt(o, i, AssociatedData),
            (o, i) => key.Decrypt(o, i, AssociatedData));
    }

    private static string On(Backend backend) => backend == Backend.Managed ? Name : $"{Name} on libsodium";
}
