using FXChaCha20DotNet;
using ManagedChaCha;
using static ChaCha20BLAKE2.Cli.Diagnostics.KnownAnswer;
using Bytes = System.ReadOnlySpan<byte>;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

/// <summary>What the self-test runs. SelfTestAnswers, in the tests, derives each digest independently.</summary>
internal static class KnownAnswers
{
    // A tail for every kernel, and one message that goes round each main loop many times.
    private static readonly int[] Lengths = [0, 1, 64, 100, 250, 700, 1500, 19_999];
    private static readonly byte[] Key = Pattern(32), Ad = Pattern(17);

    private delegate void Cipher<T>(Span<byte> output, Bytes input, Bytes nonce, Bytes key, T counter);

    private delegate void Aead(Span<byte> output, Bytes input, Bytes nonce, Bytes key, Bytes ad);

    private delegate bool TryAead(Span<byte> output, Bytes input, Bytes nonce, Bytes key, Bytes ad);

    public static KnownAnswer[] Managed() =>
    [
        new("ChaCha20", "8f0131c2a6d1efa2", () => Stream(12, 1u, ChaCha20.Encrypt, ChaCha20.Decrypt)),
        new("OriginalChaCha20", "5ab0c433ccabcff5", () =>
            Stream(8, (1ul << 32) - 99, OriginalChaCha20.Encrypt, OriginalChaCha20.Decrypt)),
        new("XChaCha20", "8e5c2eca61ea9b84", () => Stream(24, 1ul, XChaCha20.Encrypt, XChaCha20.Decrypt)),
        new("FXChaCha20", "daede7a97ca3ca72", () => Stream(24, 1u, FXChaCha20.Encrypt, FXChaCha20.Decrypt)),
        new("FXXChaCha20", "4de6e2e29976e16f", () => Stream(28, 1u, FXXChaCha20.Encrypt, FXXChaCha20.Decrypt)),
        new("HChaCha20", "2f9be1ed19c73f6e", () =>
            [Output(32, subkey => HChaCha20.DeriveKey(subkey, Pattern(16), Key))]),
        new("Poly1305", "58fba4c591bdf67a", () => Each(m => [Output(16, tag => Poly1305.ComputeTag(tag, m, Key))])),
        new("BLAKE2b", "c33f10242d18a6ea", () => Each(message =>
        [
            Output(64, hash => BLAKE2b.ComputeHash(hash, message)),
            Output(32, tag => BLAKE2b.ComputeTag(tag, message, Key)),
        ])),
        new("BLAKE2b, many messages", "6381846c3257d935", () => Lengths.SelectMany(Batch)),
        new("ChaCha20-Poly1305", "f4a3c9979182be23", () =>
            WithPoly1305(12, IetfChaCha20Poly1305.Encrypt, IetfChaCha20Poly1305.TryDecrypt)),
        new("XChaCha20-Poly1305", "94a4e3e612c90c19", () =>
            WithPoly1305(24, XChaCha20Poly1305.Encrypt, XChaCha20Poly1305.TryDecrypt)),
        new("FXChaCha20-Poly1305", "ac8313582aba52fd", () =>
            WithPoly1305(24, FXChaCha20Poly1305.Encrypt, FXChaCha20Poly1305.TryDecrypt)),
        new("FXXChaCha20-Poly1305", "e44104fe96518ca3", () =>
            WithPoly1305(28, FXXChaCha20Poly1305.Encrypt, FXXChaCha20Poly1305.TryDecrypt)),
        .. Committing(Backend.Managed),
        new("File with a key", "3630cf24c094b9b6", KnownFiles.WithKey),
    ];

    public static KnownAnswer[] Libsodium() =>
    [
        .. Committing(Backend.Libsodium),
        new("File with a passphrase", "8f44bd0fe2286674", KnownFiles.WithPassphrase),
    ];

    private static KnownAnswer[] Committing(Backend backend) =>
    [
        new("ChaCha20-BLAKE2b", "c65f8602382d6cd4", () =>
        {
            using ChaCha20BLAKE2bKey aead = ChaCha20BLAKE2b.Create(Key, TagLength.BLAKE2b256, backend);
            return Boxes(
                aead.TagSize,
                (box, message) => aead.Encrypt(box, message, Pattern(8), Ad),
                (message, box) => aead.TryDecrypt(message, box, Pattern(8), Ad));
        }),
        new("XChaCha20-BLAKE2b", "0b3a81c0441c7bf6", () =>
        {
            using XChaCha20BLAKE2bKey aead = XChaCha20BLAKE2b.Create(Key, TagLength.BLAKE2b384, backend);
            return Boxes(
                aead.TagSize,
                (box, message) => aead.Encrypt(box, message, Pattern(24), Ad),
                (message, box) => aead.TryDecrypt(message, box, Pattern(24), Ad));
        }),
        new("XChaCha20-BLAKE2b-SIV", "8c4fbb6ad2794263", () =>
        {
            using XChaCha20BLAKE2bSIVKey aead = XChaCha20BLAKE2bSIV.Create(Key, TagLength.BLAKE2b512, backend);
            return Boxes(
                aead.TagSize,
                (box, message) => aead.Encrypt(box, message, Ad),
                (message, box) => aead.TryDecrypt(message, box, Ad));
        }),
    ];

    /// <summary>For each message: its ciphertext, and what that decrypts to.</summary>
    private static byte[][] Stream<T>(int nonceSize, T counter, Cipher<T> encrypt, Cipher<T> decrypt) => Each(message =>
    {
        byte[] nonce = Pattern(nonceSize);
        byte[] ciphertext = Output(message.Length, output => encrypt(output, message, nonce, Key, counter));
        return [ciphertext, Output(message.Length, output => decrypt(output, ciphertext, nonce, Key, counter))];
    });

    /// <summary>31 messages are one group each of 16, 8, 4, 2 and 1.</summary>
    private static byte[][] Batch(int length) =>
    [
        Output(31 * 64, hashes => BLAKE2b.ComputeHashes(hashes, new(Pattern(31 * length), 31))),
        Output(31 * 32, tags => BLAKE2b.ComputeTags(tags, new(Pattern(31 * length), 31), Pattern(31 * 32))),
    ];

    private static byte[][] WithPoly1305(int nonceSize, Aead encrypt, TryAead tryDecrypt) => Boxes(
        Poly1305.TagSize,
        (box, message) => encrypt(box, message, Pattern(nonceSize), Key, Ad),
        (message, box) => tryDecrypt(message, box, Pattern(nonceSize), Key, Ad));

    /// <summary>For each message: its ciphertext, its plaintext again, and the verdicts on it and a forgery.</summary>
    private static byte[][] Boxes(int tagSize, Action<byte[], byte[]> encrypt, Func<byte[], byte[], bool> tryDecrypt) =>
        Each(message =>
        {
            byte[] box = Output(message.Length + tagSize, output => encrypt(output, message));
            byte[] opened = new byte[message.Length], forged = [(byte)(box[0] ^ 1), .. box[1..]];
            bool acceptsForgery = tryDecrypt(opened, forged), accepts = tryDecrypt(opened, box);
            return [box, opened, [Convert.ToByte(accepts), Convert.ToByte(acceptsForgery)]];
        });

    private static byte[][] Each(Func<byte[], byte[][]> outputs) => [.. Lengths.Select(Pattern).SelectMany(outputs)];

    private static byte[] Output(int length, Action<byte[]> write)
    {
        byte[] output = new byte[length];
        write(output);
        return output;
    }
}
