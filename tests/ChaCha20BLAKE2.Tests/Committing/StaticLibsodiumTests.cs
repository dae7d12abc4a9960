using System.Reflection;
using System.Runtime.Loader;

namespace ChaCha20BLAKE2.Tests;

/// <summary>
/// On iOS and Mac Catalyst, Sodium.Core reaches a libsodium that is linked into the program, and our imports find none.
/// </summary>
public sealed class StaticLibsodiumTests
{
    [Theory]
    [InlineData(nameof(CreateKeyedObject))]
    [InlineData(nameof(ParseRecipient))]
    [InlineData(nameof(ParseIdentity))]
    [InlineData(nameof(EncryptWithScrypt))]
    public void WhatNeedsOurImportsIsRefusedWithTheCause(string use)
    {
        var error = Assert.Throws<PlatformNotSupportedException>(() => RunWithoutOurImports(use));
        Assert.Matches("cannot load here: no libsodium to import.*Backend.Managed work", error.Message);
    }

    [Fact]
    public void Argon2NeedsOnlySodiumCore() =>
        Assert.Null(Record.Exception(() => RunWithoutOurImports(nameof(EncryptWithArgon2))));

    private static void CreateKeyedObject() =>
        XChaCha20BLAKE2b.Create(new byte[32], backend: Backend.Libsodium).Dispose();

    private static void ParseRecipient() =>
        Encrypt(FileSecret.FromRecipients("age1ql3z7hjy54pw3hyww5ayyfg7zqgvc7w3j2elw8zmrj2kg5sfn9aqmcac8p"), new());

    private static void ParseIdentity() => FileSecret.FromIdentities(FileSecret.GenerateIdentity()).Dispose();

    private static void EncryptWithScrypt() =>
        Encrypt(FileSecret.FromPassphrase("a passphrase"), new() { Format = EncryptedFileFormat.Age });

    private static void EncryptWithArgon2() => Encrypt(FileSecret.FromPassphrase("a passphrase"), new());

    private static void Encrypt(FileSecret secret, EncryptedFileOptions options)
    {
        using (secret)
        {
            EncryptedFile.Encrypt(Stream.Null, Stream.Null, secret, options);
        }
    }

    private static void RunWithoutOurImports(string method)
    {
        Type tests = typeof(StaticLibsodiumTests);
        var context = new WithoutLibsodium();
        context.LoadFromAssemblyPath(typeof(Backend).Assembly.Location);
        context.LoadFromAssemblyPath(tests.Assembly.Location)
            .GetType(tests.FullName!)!
            .GetMethod(method, BindingFlags.NonPublic | BindingFlags.Static)!
            .CreateDelegate<Action>()
            .Invoke();
    }

    private sealed class WithoutLibsodium : AssemblyLoadContext
    {
        protected override nint LoadUnmanagedDll(string unmanagedDllName)
        {
            if (unmanagedDllName == "libsodium")
            {
                throw new DllNotFoundException("no libsodium to import.");
            }

            return 0;
        }
    }
}
