using System.Reflection;
using System.Runtime.InteropServices;
using FXChaCha20DotNet;
using ManagedChaCha;

namespace ChaCha20BLAKE2.Tests;

/// <summary>The rules that make the API hard to misuse.</summary>
public sealed class PublicSurfaceTests
{
    private static readonly Assembly[] Libraries =
        [typeof(ChaCha20).Assembly, typeof(FXChaCha20).Assembly, typeof(TagLength).Assembly];

    [Theory]
    [InlineData(typeof(System.Security.Cryptography.ChaCha20Poly1305))]
    [InlineData(typeof(Sodium.SodiumCore))]
    public void NoTypeSharesItsNameWithOneThatUsersImportBesideIt(Type neighbour)
    {
        string[] theirs =
            [.. neighbour.Assembly.GetExportedTypes().Where(type => !type.IsNested).Select(type => type.Name)];
        Assert.Contains(neighbour.Name, theirs);
        Assert.Empty(Libraries.SelectMany(library => library.GetExportedTypes()).Select(t => t.Name).Intersect(theirs));
    }

    /// <summary>A call meant for a span overload would bind to the array form, and take a text for a key.</summary>
    [Theory]
    [InlineData(typeof(ChaCha20BLAKE2b)), InlineData(typeof(XChaCha20BLAKE2b)), InlineData(typeof(XChaCha20BLAKE2bSIV))]
    public void TheArrayMethodsHaveNoOverloads(Type type)
    {
        Assert.Equal(typeof(byte[]), Assert.Single(type.GetMethods(), method => method.Name == "Encrypt").ReturnType);
        Assert.Equal(typeof(byte[]), Assert.Single(type.GetMethods(), method => method.Name == "Decrypt").ReturnType);
    }

    [Fact]
    public void ANonceTooShortToDrawAtRandomHasNoSeal() => Assert.Null(typeof(ChaCha20BLAKE2bKey).GetMethod("Seal"));

    [Theory]
    [InlineData(typeof(ChaCha20), 12, null), InlineData(typeof(OriginalChaCha20), 8, null)]
    [InlineData(typeof(XChaCha20), 24, null), InlineData(typeof(HChaCha20), 16, null)]
    [InlineData(typeof(FXChaCha20), 24, null), InlineData(typeof(FXXChaCha20), 28, null)]
    [InlineData(typeof(Poly1305), null, 16), InlineData(typeof(BLAKE2b), null, 32)]
    [InlineData(typeof(IetfChaCha20Poly1305), 12, 16), InlineData(typeof(XChaCha20Poly1305), 24, 16)]
    [InlineData(typeof(FXChaCha20Poly1305), 24, 16), InlineData(typeof(FXXChaCha20Poly1305), 28, 16)]
    public void SizesAreConstants(Type type, int? nonceSize, int? tagSize)
    {
        Assert.Equal(32, type.GetField("KeySize")?.GetRawConstantValue());
        Assert.Equal(nonceSize, type.GetField("NonceSize")?.GetRawConstantValue());
        Assert.Equal(tagSize, type.GetField("TagSize")?.GetRawConstantValue());
    }

    [Fact]
    public void ThePrimitivesDependOnNothingButTheRuntime()
    {
        Assembly library = typeof(ChaCha20).Assembly;
        Assert.All(library.GetReferencedAssemblies(), name =>
            Assert.True(File.Exists(Path.Join(RuntimeEnvironment.GetRuntimeDirectory(), $"{name.Name}.dll"))));
        Assert.DoesNotContain(
            library.GetTypes().SelectMany(type => type.GetRuntimeMethods()),
            method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl));
    }
}
