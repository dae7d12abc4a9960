using System.Numerics;

namespace TestKit;

/// <summary>RFC 8439, section 2.5, on integers of any size.</summary>
public static class ReferencePoly1305
{
    public static BigInteger P { get; } = (BigInteger.One << 130) - 5;

    public static byte[] Tag(byte[] message, byte[] key) => Block(Sum(0, R(key), message) + Number(key[16..]));

    /// <summary>The first half of the key, clamped.</summary>
    public static BigInteger R(byte[] key) => Number(key[..16]) & new UInt128(0x0FFFFFFC0FFFFFFC, 0x0FFFFFFC0FFFFFFF);

    /// <summary>The accumulator after the message, below <see cref="P"/>.</summary>
    public static BigInteger Sum(BigInteger start, BigInteger r, byte[] message) =>
        message.Chunk(16).Aggregate(start % P, (sum, block) => (sum + Number([.. block, 1])) * r % P);

    public static BigInteger Number(byte[] littleEndian) => new(littleEndian, isUnsigned: true);

    /// <summary>The low 16 bytes of a number.</summary>
    public static byte[] Block(BigInteger value) =>
        [.. Enumerable.Range(0, 16).Select(i => (byte)((value >> (8 * i)) & 0xFF))];

    /// <summary>The quotient modulo <see cref="P"/>, by Fermat's little theorem.</summary>
    public static BigInteger Divide(BigInteger x, BigInteger y) =>
        ((x % P * BigInteger.ModPow(y, P - 2, P) % P) + P) % P;
}
