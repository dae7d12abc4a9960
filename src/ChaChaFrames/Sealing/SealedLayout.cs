using System.Buffers.Binary;
using ManagedChaCha;

namespace ChaChaFrames;

/// <summary>The data of a sealed frame: the device's number, the nonce, the ciphertext and the tag.</summary>
internal static class SealedLayout
{
    public const int Overhead = CiphertextOffset + IetfChaCha20Poly1305.TagSize;
    public const int RandomLength = 6;
    public const ulong MaxCounter = (1UL << DirectionBit) - 1;

    private const int DirectionBit = 47;
    private const int NonceOffset = sizeof(uint);
    private const int CiphertextOffset = NonceOffset + IetfChaCha20Poly1305.NonceSize;

    // Within the whole frame: the length, the command and the device's number.
    private static Range AssociatedData => FrameLayout.LengthOffset..(FrameLayout.DataOffset + NonceOffset);

    public static void ValidateDirection(FrameDirection direction)
    {
        if (direction is not (FrameDirection.FromNode or FrameDirection.ToNode))
        {
            throw new ArgumentOutOfRangeException(nameof(direction), direction, "There is no such direction.");
        }
    }

    public static bool TryReadHeader(ReadOnlySpan<byte> data, out SealedHeader header)
    {
        if (data.Length < Overhead)
        {
            header = default;
            return false;
        }

        ulong sequence = BinaryPrimitives.ReadUInt64LittleEndian(data[NonceOffset..]);
        var direction = (FrameDirection)((sequence >> DirectionBit) & 1);
        header = new SealedHeader(BinaryPrimitives.ReadUInt32LittleEndian(data), direction, sequence & MaxCounter);
        return true;
    }

    public static Frame Seal(
        Device device, FrameDirection direction, ulong counter, ReadOnlySpan<byte> random, in Message message)
    {
        var frame = new byte[Frame.Overhead + Overhead + MessageLayout.Length(device, message)];
        Span<byte> data = frame.AsSpan(FrameLayout.DataOffset, frame.Length - Frame.Overhead);
        Span<byte> nonce = data[NonceOffset..CiphertextOffset];
        Span<byte> ciphertext = data[CiphertextOffset..];
        Span<byte> plaintext = ciphertext[..^IetfChaCha20Poly1305.TagSize];

        FrameLayout.WriteHead(frame, (byte)message.Command);
        BinaryPrimitives.WriteUInt32LittleEndian(data, device.Number);
        BinaryPrimitives.WriteUInt64LittleEndian(nonce, ((ulong)direction << DirectionBit) | counter);
        random.CopyTo(nonce[^RandomLength..]);
        MessageLayout.Write(plaintext, device, message);
        device.Encrypt(ciphertext, plaintext, nonce, frame.AsSpan(AssociatedData));
        FrameLayout.WriteTail(frame);
        return new Frame(frame);
    }

    public static bool TryDecrypt(Span<byte> plaintext, Frame frame, Device device)
    {
        ReadOnlySpan<byte> data = frame.Data;
        return device.TryDecrypt(
            plaintext, data[CiphertextOffset..], data[NonceOffset..CiphertextOffset], frame.Bytes.Span[AssociatedData]);
    }
}
