using System.Runtime.InteropServices;
using System.Security.Cryptography;
using BenchmarkDotNet.Attributes;

namespace ChaChaFrames.Benchmarks;

/// <summary>
/// Frames with a 50-byte device ID and a 4-byte value: all of receiving one, against its decryption alone.
/// </summary>
[MemoryDiagnoser]
public class OpenBenchmarks
{
    public const int Frames = 256;

    private readonly byte[] _key = RandomNumberGenerator.GetBytes(Device.KeySize);
    private readonly byte[] _plaintext = new byte[50 + 1 + 4];
    private readonly byte[][] _frames;
    private readonly FrameParser _parser = new();
    private readonly MemoryCounters _counters = [];
    private readonly FrameReceiver _receiver;

    public OpenBenchmarks()
    {
        // Lets libsodium choose its fastest code for this CPU.
        Sodium.SodiumCore.Init();
        var device = new Device(7, new string('d', 50), _key, [new Register(1, "current", RegisterType.Real)]);
        var sender = new FrameSender(FrameDirection.FromNode, new MemoryCounters());
        Message reading = Message.ForValue(1, RegisterValue.FromReal(6.5f));
        _frames = [.. Enumerable.Range(0, Frames).Select(_ => sender.Seal(device, reading).Bytes.ToArray())];
        _receiver = new FrameReceiver(FrameDirection.FromNode, _counters, device);
    }

    /// <returns>How many frames were authentic.</returns>
    [Benchmark(Baseline = true, OperationsPerInvoke = Frames)]
    public int LibsodiumDecrypt()
    {
        int authentic = 0;
        foreach (byte[] frame in _frames)
        {
            ulong length = (ulong)frame.Length - 21 - 4;
            int status =
                Decrypt(ref _plaintext[0], 0, 0, in frame[21], length, in frame[2], 7, in frame[9], in _key[0]);
            authentic += status == 0 ? 1 : 0;
        }

        return authentic;
    }

    /// <returns>How many frames were accepted with the right value.</returns>
    [Benchmark(OperationsPerInvoke = Frames)]
    public int ParseAndOpen()
    {
        _counters.Clear();
        int accepted = 0;
        foreach (byte[] frame in _frames)
        {
            for (ReadOnlySpan<byte> input = frame; _parser.TryRead(ref input, out ParseResult result);)
            {
                _receiver.Open(result.Frame, out OpenedFrame opened);
                accepted += opened.Message.Value?.AsReal() == 6.5f ? 1 : 0;
            }
        }

        return accepted;
    }

    [DllImport("libsodium", EntryPoint = "crypto_aead_chacha20poly1305_ietf_decrypt")]
    private static extern int Decrypt(
        ref byte message, nint messageLength, nint unused, in byte ciphertext, ulong ciphertextLength,
        in byte associatedData, ulong associatedDataLength, in byte nonce, in byte key);
}
