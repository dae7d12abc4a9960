using System.Runtime.CompilerServices;
using System.Security.Cryptography;
using ChaCha20BLAKE2;
using ManagedChaCha;
using static Benchmarks.Inputs;
using In = System.ReadOnlySpan<byte>;
using Out = System.Span<byte>;

namespace Benchmarks;

/// <summary>What a <see cref="LeakTest"/> is for.</summary>
internal enum Role
{
    /// <summary>It must show no difference.</summary>
    Test,

    /// <summary>It leaks on purpose, to show that the method would notice.</summary>
    Leak,

    /// <summary>Native code. A difference here too points at the CPU or the harness, and fails nothing.</summary>
    Peer,
}

/// <summary>A call, and two classes of input between which its time must not differ.</summary>
/// <param name="Name">What is timed.</param>
/// <param name="Classes">How the classes differ.</param>
/// <param name="Fixed">Every input of the first class.</param>
/// <param name="MakeOther">Turns a copy of that into an input of the second.</param>
/// <param name="Call">The call to time.</param>
internal sealed record LeakTest(string Name, string Classes, byte[] Fixed, Action<Out> MakeOther, Func<In, bool> Call)
{
    private const int KeySize = 32, TagSize = 16;

    private static readonly byte[] s_output = new byte[8 * KiB], s_zeros = new byte[8 * KiB];

    public Role Role { get; init; }

    /// <summary>Both classes are made as the second is, so only the harness could tell them apart.</summary>
    public bool ClassesAreAlike { get; init; }

    public static LeakTest[] All()
    {
        byte[] tag = Message(32);
        XChaCha20BLAKE2bKey committing = XChaCha20BLAKE2b.Create(Key);
        XChaCha20BLAKE2bSIVKey siv = XChaCha20BLAKE2bSIV.Create(Key);
        return
        [
            new("Control: a comparison that stops early", "equal, random", tag, Randomize,
                given => LeakyEquals(tag, given))
            {
                Role = Role.Leak,
            },
            .. Controls(),
            .. ((int[])[16, 32]).SelectMany(size => (LeakTest[])
            [
                new($"Tag comparison, {Describe(size)}", "equal, random", tag[..size], Randomize, MatchesTag),
                new($"Tag comparison, {Describe(size)}", "wrong in one bit, random",
                    [.. tag[..(size - 1)], (byte)(tag[size - 1] ^ 1)], Randomize, MatchesTag),
            ]),
            .. ((int[])[64, 1024, 6144]).Select(
                size => KeyAndMessage("Poly1305", size, (o, i, key) => Poly1305.ComputeTag(o[..TagSize], i, key))),
            .. ((int[])[64, 256, 2048]).Select(size => KeyAlone("ChaCha20", size, OurChaCha20)),
            KeyAndMessage("Keyed BLAKE2b", 64, (o, i, key) => BLAKE2b.ComputeTag(o[..32], i, key)),

            // One block, then passes of each width, a pass and a tail, and the loop of long messages.
            .. ((int[])[64, 100, 256, 576, 1400, 4096]).Select(
                size => KeyAndMessage("ChaCha20-Poly1305 encryption", size, OurSeal)),
            .. ((int[])[256, 1400]).Select(Decryption),
            .. ((int[])[64, 1400]).Select(size => Rejection(Ours.ChaChaPoly, size, (output, box) =>
                IetfChaCha20Poly1305.TryDecrypt(output, box, Nonce12, Key, AssociatedData))),
            Rejection(Ours.XChaChaBlake(Backend.Managed), 64, (output, box) =>
                committing.TryDecrypt(output, box, Nonce24, AssociatedData)),
            Rejection(Ours.Siv(Backend.Managed), 64, (output, box) => siv.TryDecrypt(output, box, AssociatedData)),
        ];

        bool MatchesTag(In given)
        {
            tag.CopyTo(s_output, 0);
            return Tags.MatchAndWipe(s_output.AsSpan(..given.Length), given);
        }
    }

    private static IEnumerable<LeakTest> Controls()
    {
        LeakTest[] alike =
        [
            KeyAlone("Control: ChaCha20", 256, OurChaCha20),
            KeyAlone("Control: ChaCha20", 2048, OurChaCha20),
            KeyAndMessage("Control: ChaCha20-Poly1305 encryption", 1400, OurSeal),
        ];
        LeakTest[] native =
        [
            KeyAlone("Control: OpenSSL's ChaCha20", 256, OpenSslPeer.RekeyedChaCha20()),
            KeyAlone("Control: OpenSSL's ChaCha20", 2048, OpenSslPeer.RekeyedChaCha20()),
            KeyAndMessage("Control: OpenSSL's ChaCha20-Poly1305", 1400, OpenSslPeer.RekeyedChaCha20Poly1305()),
        ];
        return
        [
            .. alike.Select(test => test with { Classes = "both random", ClassesAreAlike = true }),
            .. native.Where(_ => OpenSslPeer.IsPresent).Select(test => test with { Role = Role.Peer }),
        ];
    }

    private static void OurChaCha20(Out output, In input, In key) => ChaCha20.Encrypt(output, input, Nonce12, key);

    private static void OurSeal(Out output, In input, In key) =>
        IetfChaCha20Poly1305.Encrypt(output, input, Nonce12, key, AssociatedData);

    private static void Randomize(Out input) => RandomNumberGenerator.Fill(input);

    private static LeakTest KeyAlone(string name, int size, Action<Out, In, In> xor) =>
        new($"{name}, {Describe(size)}", "zero, random key", new byte[KeySize], Randomize, key =>
        {
            xor(s_output.AsSpan(..size), s_zeros.AsSpan(..size), key);
            return true;
        });

    private static LeakTest KeyAndMessage(string name, int size, Action<Out, In, In> call) =>
        new($"{name}, {Describe(size)}", "zero, random key and message", new byte[KeySize + size], Randomize, input =>
        {
            call(s_output.AsSpan(..(size + TagSize)), input[KeySize..], input[..KeySize]);
            return true;
        });

    /// <summary>An input is a key, and a box that it opens.</summary>
    private static LeakTest Decryption(int size)
    {
        byte[] zeros = new byte[KeySize + size + TagSize];
        Seal(zeros);
        return new(
            $"ChaCha20-Poly1305 decryption, {Describe(size)}", "zero, random key and message", zeros, MakeOther, Open);

        static void Seal(Out input) => OurSeal(input[KeySize..], input[KeySize..^TagSize], input[..KeySize]);

        static void MakeOther(Out input)
        {
            Randomize(input);
            Seal(input);
        }

        bool Open(In input)
        {
            Out output = s_output.AsSpan(..size);
            IetfChaCha20Poly1305.Decrypt(output, input[KeySize..], Nonce12, input[..KeySize], AssociatedData);
            return true;
        }
    }

    private static LeakTest Rejection(Contender aead, int size, Func<Out, In, bool> tryDecrypt)
    {
        byte[] box = aead.Encrypted(size);
        if (!Opens(box))
        {
            throw new InvalidDataException($"{aead.Name} refuses the unchanged message.");
        }

        box[size] ^= 1;
        return new(
            $"{aead.Algorithm} rejection, {Describe(size)}",
            "tag wrong in its first, last byte",
            box,
            MoveFault,
            Opens);

        bool Opens(In input) => tryDecrypt(s_output.AsSpan(..size), input);

        void MoveFault(Out input)
        {
            input[size] ^= 1;
            input[^1] ^= 1;
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static bool LeakyEquals(In x, In y)
    {
        int same = 0;
        while (same < x.Length && x[same] == y[same])
        {
            same++;
        }

        return same == x.Length;
    }
}
