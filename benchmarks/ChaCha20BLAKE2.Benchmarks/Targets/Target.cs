using ChaCha20BLAKE2;
using ManagedChaCha;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>The ratios to reach in each direction: the peer's time over ours.</summary>
internal readonly record struct Goal(double Encrypt, double Decrypt)
{
    public Goal(double both)
        : this(both, both)
    {
    }

    public double For(Direction direction) => direction == Direction.Encrypt ? Encrypt : Decrypt;
}

/// <summary>
/// A race against the fastest of some peers, and its goals with AVX-512 and without. With no goal, the ratio is only
/// reported.
/// </summary>
internal sealed record Target(int Row, Contender Ours, Contender[] Peers, int Size, Goal? WithAvx512, Goal? Without)
{
    public const int PacketRow = 14;

    /// <summary>Rows 1 to 7, and the packets. The other rows are <see cref="ToolTarget"/>s.</summary>
    public static Target[] InProcess()
    {
        Contender chaCha = Benchmarks.Ours.ChaCha, chaChaPoly = Benchmarks.Ours.ChaChaPoly;
        Contender committing = Benchmarks.Ours.XChaChaBlake(Backend.Managed);

        // That back end calls libsodium on spans, with its subkeys made beforehand, and allocates nothing.
        Contender onLibsodium = Benchmarks.Ours.XChaChaBlake(Backend.Libsodium) with { Library = "libsodium" };
        Target packet = Packet();
        return
        [
            new(1, chaCha, [OpenSslPeer.ChaCha20], 16 * KiB, new(1.05), new(1)),
            new(2, chaCha, [LibsodiumPeer.ChaCha20], 16 * KiB, new(2.1), new(1.05)),
            new(3, chaChaPoly, [DotNetPeer.ChaCha20Poly1305], 16 * KiB, new(1.25), new(1.15)),
            new(3, chaChaPoly, [DotNetPeer.ChaCha20Poly1305], 64 * KiB, new(1.1), new(1.1)),
            new(4, chaChaPoly, [LibsodiumPeer.ChaCha20Poly1305], 64, new(2), new(1.8)),
            new(4, chaChaPoly, [LibsodiumPeer.ChaCha20Poly1305], 16 * KiB, new(2.7), new(1.7)),
            new(5, committing, [onLibsodium], 16 * KiB, new(1.35, 1.15), new(1)),
            new(5, committing, [Version201Peer.XChaCha20BLAKE2b], 512, new(2), new(1.9)),
            new(6, OurFiles.Chunks, [LibsodiumPeer.Chunks], 8 * MiB, new(2), new(0.9)),
            new(7, Benchmarks.Ours.Fx, [LibsodiumPeer.XChaCha20], 32, new(1), null),
            new(7, Benchmarks.Ours.Fxx, [LibsodiumPeer.XChaCha20], 32, new(1), null),

            // Decryption may be 0.1 lower, since we check the tag before we release a byte and the peers do not.
            .. ((int[])[64, 256, 576, KiB, 1400]).Select(
                size => packet with { Size = size, WithAvx512 = new(1, 0.9), Without = new(1, 0.9) }),
            packet with { Size = 4 * KiB, WithAvx512 = new(0.95, 0.85), Without = new(1, 0.9) },
            packet with { Size = 16 * KiB, WithAvx512 = new(0.95, 0.85), Without = new(1.1, 1) },
            packet with { Size = 64 * KiB, WithAvx512 = new(1, 0.9), Without = new(1.1, 1) },
        ];
    }

    /// <summary>ChaCha20-Poly1305 against the fastest assembly, with no size or goal yet.</summary>
    public static Target Packet() => new(
        PacketRow,
        Benchmarks.Ours.ChaChaPoly,
        [OpenSslPeer.ChaCha20Poly1305, BoringSslPeer.ChaCha20Poly1305, IpsecMbPeer.ChaCha20Poly1305],
        Size: 0,
        WithAvx512: null,
        Without: null);

    /// <summary>Checks the contenders, and returns our call and then those of the peers that are present.</summary>
    public Func<object>[] Prepare(Direction direction)
    {
        Contender[] present = [Ours, .. Peers.Where(peer => peer.IsPresent)];
        Contender.CheckAgreement(present, Size);
        return [.. present.Select(contender => contender.Prepare(Size, direction))];
    }

    /// <param name="direction">What was timed.</param>
    /// <param name="runners">In the order that <see cref="Prepare"/> gave.</param>
    public TargetResult Describe(Direction direction, Runner[] runners)
    {
        (Contender Peer, RaceResult? Result) fastest = Peers.Where(peer => peer.IsPresent)
            .Zip(runners[1..], (peer, runner) => (Peer: peer, Result: (RaceResult?)runners[0].Against(runner)))
            .DefaultIfEmpty((Peer: Peers[0], Result: null))
            .MinBy(race => race.Result?.Ratio);
        Contender peer = fastest.Peer;
        return new(
            Row,
            $"{Ours.Algorithm}, {Inputs.Describe(Size)}",
            peer.Algorithm == Ours.Algorithm ? peer.Library : $"{peer.Library} {peer.Algorithm}",
            direction,
            Kernels.Widest,
            fastest.Result,
            (Kernels.Widest == Kernel.Vector512 ? WithAvx512 : Without)?.For(direction))
        {
            Size = Size,
            LacksPeer = Peers.Any(other => !other.IsPresent),
        };
    }
}
