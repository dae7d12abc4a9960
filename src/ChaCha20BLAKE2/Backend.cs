namespace ChaCha20BLAKE2;

/// <summary>The code that runs ChaCha20 and BLAKE2b. Both back ends give the same bytes.</summary>
/// <remarks>
/// The static array methods use <see cref="Managed"/> unless the AppContext switch <c>ChaCha20BLAKE2.UseLibsodium</c>
/// is on.
/// </remarks>
public enum Backend
{
    /// <summary>Pure C#, which runs wherever .NET does.</summary>
    Managed,

    /// <summary>The native libsodium that comes with Sodium.Core. Keys sit in its guarded memory.</summary>
    Libsodium,
}
