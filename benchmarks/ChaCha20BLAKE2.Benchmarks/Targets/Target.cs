using ChaCha20BLAKE2;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>A ratio to reach: the peer's time over ours. A null ratio is only reported.</summary>
internal sealed record Target(int Row, Contender Ours, Contender Peer, int Size, double WithAvx512, double? Without)
{
    /// <summary>Rows 1 to 7. Row 8 times whole processes, in <see cref="ToolRace"/>.</summary>
    public static Target[] InProcess() =>
    [
        new(1, Benchmarks.Ours.ChaCha, OpenSslPeer.ChaCha20, 16 * KiB, 1.3, null),
        new(2, Benchmarks.Ours.ChaCha, LibsodiumPeer.ChaCha20, 16 * KiB, 3, 1.2),
        new(3, Benchmarks.Ours.ChaChaPoly, DotNetPeer.ChaCha20Poly1305, 16 * KiB, 1.3, null),
        new(4, Benchmarks.Ours.ChaChaPoly, LibsodiumPeer.ChaCha20Poly1305, 64, 1.5, 1.2),
        new(4, Benchmarks.Ours.ChaChaPoly, LibsodiumPeer.ChaCha20Poly1305, 16 * KiB, 3, 1.3),
        new(5, Benchmarks.Ours.XChaChaBlake(Backend.Managed), Version201Peer.XChaCha20BLAKE2b, 512, 2, 1.8),
        new(5, Benchmarks.Ours.XChaChaBlake(Backend.Managed), Version201Peer.XChaCha20BLAKE2b, 16 * KiB, 2, 1.8),
        new(6, OurFiles.Chunks, LibsodiumPeer.Chunks, 8 * MiB, 2.3, 0.8),
        new(7, Benchmarks.Ours.Fx, LibsodiumPeer.XChaCha20, 32, 1, 1),
        new(7, Benchmarks.Ours.Fxx, LibsodiumPeer.XChaCha20, 32, 1, 1),
    ];

    /// <summary>Checks the contenders and sets up their race. It returns null if the peer is absent.</summary>
    public Race? Prepare(Direction direction, bool warmUp)
    {
        if (!Peer.IsPresent)
        {
            return null;
        }

        Contender.CheckAgreement([Ours, Peer], Size);
        (Func<byte[]> ours, Func<byte[]> peer) = (Ours.Prepare(Size, direction), Peer.Prepare(Size, direction));
        if (warmUp)
        {
            Race.WarmUp(ours);
            Race.WarmUp(peer);
        }

        return new(ours, peer);
    }
}
