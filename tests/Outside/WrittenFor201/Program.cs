// Uses only what ChaCha20-BLAKE2b 2.0.1 offered, with named arguments, and the Sodium.Core that came with it.
using System;
using System.Linq;
using System.Security.Cryptography;
using ChaCha20BLAKE2;
using Sodium;

byte[] message = SodiumCore.GetRandomBytes(1000), header = SodiumCore.GetRandomBytes(XChaCha20BLAKE2bSIV.KeySize / 2);
byte[] key = SodiumCore.GetRandomBytes(ChaCha20BLAKE2b.KeySize);
byte[] shortNonce = new byte[ChaCha20BLAKE2b.NonceSize];
byte[] longNonce = SodiumCore.GetRandomBytes(XChaCha20BLAKE2b.NonceSize);

foreach (TagLength tag in new[] { TagLength.BLAKE2b256, TagLength.BLAKE2b384, TagLength.BLAKE2b512 })
{
    shortNonce = Utilities.Increment(shortNonce);
    byte[] box = ChaCha20BLAKE2b.Encrypt(
        message: message, nonce: shortNonce, key: key, additionalData: header, tagLength: tag);
    Expect($"ChaCha20BLAKE2b, {tag}", message, ChaCha20BLAKE2b.Decrypt(
        ciphertext: box, nonce: shortNonce, key: key, additionalData: header, tagLength: tag));

    box = XChaCha20BLAKE2b.Encrypt(
        tagLength: tag, additionalData: header, key: key, nonce: longNonce, message: message);
    Expect($"XChaCha20BLAKE2b, {tag}", message, XChaCha20BLAKE2b.Decrypt(
        tagLength: tag, additionalData: header, key: key, nonce: longNonce, ciphertext: box));

    box = XChaCha20BLAKE2bSIV.Encrypt(message: message, key: key, additionalData: null, tagLength: tag);
    Expect($"XChaCha20BLAKE2bSIV, {tag}", message, XChaCha20BLAKE2bSIV.Decrypt(
        ciphertext: box, key: key, additionalData: null, tagLength: tag));
}

// A case from tests/vectors/committing-aeads.json stands for data stored before the move.
byte[] stored = Utilities.HexToBinary("43766894395329aa4f2718c9b4fb6cb465e47563f566cd701dd0017ef2654276ee");
byte[] storedKey = Utilities.HexToBinary("a425e127460527404cad3f6dacdbb537d0cf12f186e3cb91828d37b84ce9fbc1");
byte[] storedNonce = Utilities.HexToBinary("9ac142c8589a580d5203ba7e11ba7faecf71c364285b97b7");
Expect("stored data", new byte[1], XChaCha20BLAKE2b.Decrypt(stored, storedNonce, storedKey, new byte[] { 0xA3 }));

try
{
    XChaCha20BLAKE2b.Decrypt(stored, storedNonce, storedKey);
    return 1;
}
catch (CryptographicException)
{
    Console.WriteLine("ok: missing additional data is refused");
    return 0;
}

static void Expect(string what, byte[] expected, byte[] actual) =>
    Console.WriteLine(expected.SequenceEqual(actual) ? $"ok: {what}" : throw new InvalidOperationException(what));
