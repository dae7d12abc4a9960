using System.Globalization;

namespace TestKit;

/// <summary>Test inputs. They come from a seeded <see cref="Random"/>, so every run sees the same ones.</summary>
public static class Inputs
{
    /// <summary>Past two passes of the widest ChaCha20 kernel, so that every tail of every kernel occurs.</summary>
    public const int EveryLengthUpTo = 2200;

    /// <summary>How many cases a differential test runs. DIFFERENTIAL_CASES sets it for a longer run.</summary>
    public static int DifferentialCases =>
        int.Parse(Environment.GetEnvironmentVariable("DIFFERENTIAL_CASES") ?? "3000", CultureInfo.InvariantCulture);

    public static byte[] Bytes(this Random random, int length)
    {
        byte[] bytes = new byte[length];
        random.NextBytes(bytes);
        return bytes;
    }

    /// <summary>Bytes that are often runs of 00 and FF, which reach the carries that uniform bytes never do.</summary>
    public static byte[] SkewedBytes(this Random random, int length)
    {
        byte[] bytes = random.Bytes(length);
        for (int runs = random.Next(4); runs > 0; runs--)
        {
            int start = random.Next(2) * random.Next(length + 1);
            bytes.AsSpan(start, random.Next(length - start + 1)).Fill(random.Next(3) == 0 ? (byte)0 : (byte)0xFF);
        }

        return bytes;
    }

    /// <summary>A length below 2^bits, with each number of binary digits about as likely as another.</summary>
    public static int Length(this Random random, int bits) => random.Next(2 << random.Next(bits));

    /// <summary>Every length to <see cref="EveryLengthUpTo"/>, some near powers of two, and random ones.</summary>
    public static int[] Lengths(this Random random) =>
    [
        .. Enumerable.Range(0, EveryLengthUpTo + 1),
        .. Enumerable.Range(12, 5).SelectMany(bits => Enumerable.Range((1 << bits) - 1, 3)),
        .. Enumerable.Range(0, 20).Select(_ => random.Next(EveryLengthUpTo, 10_000)),
        .. Enumerable.Range(0, 4).Select(_ => random.Next(10_000, 150_000)),
    ];

    /// <summary>Cuts a length into consecutive pieces, some of them empty.</summary>
    public static IEnumerable<Range> Pieces(this Random random, int length)
    {
        for (int start = 0, end; start < length; start = end)
        {
            end = Math.Min(length, start + random.Length(bits: 12));
            yield return start..end;
        }
    }

    public static byte[] Filled(int length, byte value) => [.. Enumerable.Repeat(value, length)];

    public static byte[] WithBitFlipped(this byte[] bytes, int bit)
    {
        byte[] copy = [.. bytes];
        copy[bit / 8] ^= (byte)(1 << (bit % 8));
        return copy;
    }
}
