// Feeds the parsers of headers, armor and keys, under afl-fuzz. `Fuzz FOLDER` writes seeds. `run` does both.
using System.Text;
using ChaCha20BLAKE2;
using SharpFuzz;

const string Identity = "AGE-SECRET-KEY-1GFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPYYSJZGFPQ4EGAEX";
const string PostQuantum = "AGE-SECRET-KEY-PQ-1XX76JRALNLXDMEW0CRK45QMCCH4X06SE84UN3VPM33W6HWDX0H3SK3ZQFR";
byte[] plaintext = "The only plaintext that may come out."u8.ToArray();
string sshKey = File.ReadAllText(Path.Join(AppContext.BaseDirectory, "ssh-ed25519"));

if (args is [string folder])
{
    FileSecret[] secrets = [.. Secrets(), FileSecret.FromIdentities(PostQuantum), FileSecret.FromIdentities(sshKey)];
    for (int i = 0; i < 2 * secrets.Length; i++)
    {
        var options = new EncryptedFileOptions
        {
            Armor = i % 2 == 1,
            Format = EncryptedFileFormat.Age,
            ScryptWorkFactor = 10,
        };
        EncryptedFile.Encrypt(new MemoryStream(plaintext), Path.Join(folder, $"{i}"), secrets[i / 2], options);
    }

    File.WriteAllText(Path.Join(folder, "identities"), $"# mine\n{Identity}\r\n{sshKey}");
    File.WriteAllBytes(Path.Join(folder, "wire"), Convert.FromBase64String(sshKey.Split("-----")[2]));
    File.WriteAllText(
        Path.Join(folder, "recipients"),
        $"{secrets[1].Recipients[0]} # me\nno-pty,command=\"a \\\"b\" {secrets[^1].Recipients[0]} ann\n");
    return;
}

// The library may be called only once the fuzzer has attached.
FileSecret[] readers = null;
Fuzzer.Run(input =>
{
    readers ??=
        [Secrets()[0], FileSecret.FromIdentities(Identity, PostQuantum, sshKey), FileSecret.FromPrompt(Decline)];
    var file = new MemoryStream();
    input.CopyTo(file);
    byte[] bytes = file.ToArray();
    ParseKeys(() => FileSecret.FromRecipients(Encoding.UTF8.GetString(bytes)));
    ParseKeys(() => FileSecret.FromIdentityFile(bytes, Decline));

    // Few changes to its text would get past the base64 of a private key.
    string[] around = sshKey.Split('\n', StringSplitOptions.RemoveEmptyEntries);
    ParseKeys(() => FileSecret.FromIdentities($"{around[0]}\n{Convert.ToBase64String(bytes)}\n{around[^1]}"));
    foreach (FileSecret secret in readers)
    {
        bool decrypts = Try(file, output => EncryptedFile.Decrypt(file, output, secret) == plaintext.Length);
        bool isSound = Try(file, output => EncryptedFile.Salvage(file, output, secret).Error is null);
        if (decrypts != isSound)
        {
            throw new InvalidOperationException("Decrypt and Salvage disagree.");
        }
    }
});

static FileSecret[] Secrets() =>
    [FileSecret.FromKey(new byte[32]), FileSecret.FromIdentities(Identity), FileSecret.FromPassphrase("p")];

// All the parsing comes before the prompt, and the stretching after it would only slow the fuzzer.
static string Decline() => throw new OperationCanceledException();

static void ParseKeys(Func<FileSecret> parse)
{
    try
    {
        parse().Dispose();
    }
    catch (Exception exception) when (exception is FormatException or EncryptedFileException)
    {
        if (exception.Message.Contains("AAAA", StringComparison.Ordinal))
        {
            throw new InvalidOperationException("A message quotes a key.", exception);
        }
    }
}

bool Try(MemoryStream file, Func<Stream, bool> open)
{
    var output = new MemoryStream();
    file.Position = 0;
    try
    {
        return open(output);
    }
    catch (Exception exception) when (exception is EncryptedFileException or OperationCanceledException)
    {
        return false;
    }
    finally
    {
        Check(output.ToArray());
    }
}

void Check(byte[] released)
{
    if (released.Length > 0 && !released.SequenceEqual(plaintext))
    {
        throw new InvalidOperationException("Other bytes than the plaintext were released.");
    }
}
