using System.Runtime.CompilerServices;
using System.Security.Cryptography;
using ChaCha20BLAKE2;
using ManagedChaCha;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>A call, and two classes of input between which its time must not differ.</summary>
/// <param name="Name">What is timed.</param>
/// <param name="Classes">How the classes differ.</param>
/// <param name="Fixed">Every input of the first class.</param>
/// <param name="MakeOther">Turns a copy of that into an input of the second.</param>
/// <param name="Call">The call to time.</param>
internal sealed record LeakTest(
    string Name, string Classes, byte[] Fixed, Action<Span<byte>> MakeOther, Func<ReadOnlySpan<byte>, bool> Call)
{
    /// <summary>A test that leaks on purpose, to show that the method would notice.</summary>
    public bool IsControl { get; init; }

    public static LeakTest[] All()
    {
        byte[] tag = Message(32), output = new byte[2048 + 64], zeros = new byte[2048];
        XChaCha20BLAKE2bKey committing = XChaCha20BLAKE2b.Create(Key);
        XChaCha20BLAKE2bSIVKey siv = XChaCha20BLAKE2bSIV.Create(Key);
        return
        [
            new("Control: a comparison that stops early", "equal, random", tag, Randomize,
                given => LeakyEquals(tag, given))
            {
                IsControl = true,
            },
            .. ((int[])[16, 32]).SelectMany(size => (LeakTest[])
            [
                new($"Tag comparison, {Describe(size)}", "equal, random", tag[..size], Randomize, MatchesTag),
                new($"Tag comparison, {Describe(size)}", "wrong in one bit, random",
                    [.. tag[..(size - 1)], (byte)(tag[size - 1] ^ 1)], Randomize, MatchesTag),
            ]),
            .. ((int[])[64, 1024, 6144]).Select(size => new LeakTest(
                $"Poly1305, {Describe(size)}", "zero, random key and message", new byte[32 + size], Randomize, input =>
                {
                    Poly1305.ComputeTag(output.AsSpan(..16), input[32..], input[..32]);
                    return true;
                })),
            .. ((int[])[64, 256, 2048]).Select(size => new LeakTest(
                $"ChaCha20, {Describe(size)}", "zero, random key", new byte[32], Randomize, key =>
                {
                    ChaCha20.Encrypt(output.AsSpan(..size), zeros.AsSpan(..size), Nonce12, key);
                    return true;
                })),
            new("Keyed BLAKE2b, 64 B", "zero, random key and message", new byte[32 + 64], Randomize, input =>
            {
                BLAKE2b.ComputeTag(output.AsSpan(..32), input[32..], input[..32]);
                return true;
            }),
            Rejection(Ours.ChaChaPoly, box =>
                IetfChaCha20Poly1305.TryDecrypt(output.AsSpan(..64), box, Nonce12, Key, AssociatedData)),
            Rejection(Ours.XChaChaBlake(Backend.Managed), box =>
                committing.TryDecrypt(output.AsSpan(..64), box, Nonce24, AssociatedData)),
            Rejection(Ours.Siv(Backend.Managed), box => siv.TryDecrypt(output.AsSpan(..64), box, AssociatedData)),
        ];

        bool MatchesTag(ReadOnlySpan<byte> given)
        {
            tag.CopyTo(output, 0);
            return Tags.MatchAndWipe(output.AsSpan(..given.Length), given);
        }
    }

    private static void Randomize(Span<byte> input) => RandomNumberGenerator.Fill(input);

    private static LeakTest Rejection(Contender aead, Func<ReadOnlySpan<byte>, bool> tryDecrypt)
    {
        const int FirstTagByte = 64;
        byte[] box = aead.Encrypted(FirstTagByte);
        if (!tryDecrypt(box))
        {
            throw new InvalidDataException($"{aead.Name} refuses the unchanged message.");
        }

        box[FirstTagByte] ^= 1;
        return new($"{aead.Algorithm} rejection", "tag wrong in its first, last byte", box, MoveFault, tryDecrypt);

        static void MoveFault(Span<byte> input)
        {
            input[FirstTagByte] ^= 1;
            input[^1] ^= 1;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool LeakyEquals(ReadOnlySpan<byte> x, ReadOnlySpan<byte> y)
    {
        int same = 0;
        while (same < x.Length && x[same] == y[same])
        {
            same++;
        }

        return same == x.Length;
    }
}
