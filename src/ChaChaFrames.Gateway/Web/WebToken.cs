using System.Security.Cryptography;
using System.Text;

namespace ChaChaFrames.Gateway;

/// <summary>The secret that a browser shows with each request.</summary>
internal static class WebToken
{
    private const int ShortestLength = 16;

    public static string Read(string path)
    {
        string token = UserFile.ReadFirstLine(path).Trim();
        if (token.Length < ShortestLength || token.Any(c => c is <= ' ' or > '~'))
        {
            throw new InvalidDataException(
                $"The first line of {path}, the token, needs {ShortestLength} or more ASCII characters and no space.");
        }

        return token;
    }

    /// <summary>It is kept, so that an open page carries on after a restart.</summary>
    public static string ReadOrMake(string path)
    {
        if (!File.Exists(path))
        {
            string token = RandomNumberGenerator.GetHexString(32, lowercase: true);
            UserFile.WriteSecret(path, Encoding.ASCII.GetBytes(token + "\n"), CancellationToken.None);
        }

        return Read(path);
    }

    /// <summary>Compares hashes, so that the time taken shows neither the token nor its length.</summary>
    public static bool Matches(string token, string shown) => CryptographicOperations.FixedTimeEquals(
        SHA256.HashData(Encoding.UTF8.GetBytes(token)), SHA256.HashData(Encoding.UTF8.GetBytes(shown)));
}
