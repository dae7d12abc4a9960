using ChaCha20BLAKE2;
using ManagedChaCha;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>Contenders that share a table and a plot.</summary>
internal sealed record Suite(string Name, string Title, int[] Sizes, Func<Contender[]> Contenders)
{
    private static readonly int[] s_primitiveSizes = [8, 64, 576, 1536, 4096, 16384];
    private static readonly int[] s_aeadSizes = [64, 512, 16 * KiB, 32 * KiB, 64 * KiB, 128 * KiB, MiB, 34 * MiB];

    public static IReadOnlyList<Suite> All { get; } =
    [
        new("chacha20", "ChaCha20", s_primitiveSizes, () =>
        [
            .. Enum.GetValues<Kernel>().Reverse().Select(Ours.ChaChaOn),
            LibsodiumPeer.ChaCha20, OpenSslPeer.ChaCha20, BouncyCastlePeer.ChaCha20,
        ]),
        new("poly1305", "Poly1305", s_primitiveSizes, () =>
            [Ours.Poly, LibsodiumPeer.Poly1305, OpenSslPeer.Poly1305, BouncyCastlePeer.Poly1305]),
        new("blake2b", "BLAKE2b-512, one message", s_primitiveSizes, () =>
            [Ours.Blake, LibsodiumPeer.BLAKE2b, OpenSslPeer.BLAKE2b, NSecPeer.BLAKE2b, BouncyCastlePeer.BLAKE2b]),
        new("committing", "Committing AEADs", s_aeadSizes, () =>
        [
            Ours.ChaChaBlake(Backend.Managed), Ours.ChaChaBlake(Backend.Libsodium), Version201Peer.ChaCha20BLAKE2b,
            Ours.XChaChaBlake(Backend.Managed), Ours.XChaChaBlake(Backend.Libsodium), Version201Peer.XChaCha20BLAKE2b,
            Ours.Siv(Backend.Managed), Ours.Siv(Backend.Libsodium), Version201Peer.Siv,
        ]),
        new("chacha20-poly1305", "ChaCha20-Poly1305", s_aeadSizes, () =>
        [
            Ours.ChaChaPoly, LibsodiumPeer.ChaCha20Poly1305, OpenSslPeer.ChaCha20Poly1305,
            BoringSslPeer.ChaCha20Poly1305, IpsecMbPeer.ChaCha20Poly1305, DotNetPeer.ChaCha20Poly1305,
            NSecPeer.ChaCha20Poly1305, BouncyCastlePeer.ChaCha20Poly1305,
        ]),
        new("xchacha20-poly1305", "XChaCha20-Poly1305", s_aeadSizes, () =>
            [Ours.XChaChaPoly, LibsodiumPeer.XChaCha20Poly1305, NSecPeer.XChaCha20Poly1305]),
        new("aes", "Against AES-GCM", s_aeadSizes, AgainstAes),
        new("aes-off", "Against AES-GCM, with AES instructions off", s_aeadSizes, AgainstAes)
        {
            // OpenSSL's mask for AES-NI and PCLMULQDQ, then for VAES and VPCLMULQDQ.
            Environment = [("OPENSSL_ia32cap", "~0x200000200000000:~0x60000000000")],
        },
        new("nonces", "Nonce extension", [32], () =>
            [Ours.HChaCha, LibsodiumPeer.HChaCha20, Ours.XChaCha, LibsodiumPeer.XChaCha20, Ours.Fx, Ours.Fxx]),
        new("files", "Files in memory", [8 * MiB], () =>
            [OurFiles.Chunks, OurFiles.Streams(threads: 1), OurFiles.Streams(threads: 2), LibsodiumPeer.Chunks]),
    ];

    /// <summary>Variables that the suite's process must start with.</summary>
    public (string Name, string Value)[] Environment { get; init; } = [];

    public static Suite Named(string name) => All.Single(suite => suite.Name == name);

    /// <summary>Checks that the contenders agree, and returns what there is to time.</summary>
    public Case[] CheckedCases()
    {
        Contender[] contenders = Contenders();
        foreach (int size in Sizes)
        {
            Contender.CheckAgreement(contenders, size);
        }

        return
        [
            .. from contender in contenders
               from direction in Enum.GetValues<Direction>()
               where direction == Direction.Encrypt || contender.Decrypt is not null
               from size in Sizes
               select new Case(contender, direction, size),
        ];
    }

    private static Contender[] AgainstAes() => [Ours.ChaChaPoly, Ours.XChaChaBlake(Backend.Managed), DotNetPeer.AesGcm];
}

/// <summary>One cell of a suite's table.</summary>
internal sealed record Case(Contender Contender, Direction Direction, int Size)
{
    public Func<byte[]> Prepare() => Contender.Prepare(Size, Direction);

    public override string ToString() => $"{Contender.Name}, {Direction}, {Describe(Size)}";
}
