using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Security;

namespace ChaCha20BLAKE2;

/// <summary>The functions of libsodium that Sodium.Core offers only on arrays, or not at all.</summary>
[SuppressUnmanagedCodeSecurity] // Or .NET Framework checks permissions on each call.
internal static unsafe class Libsodium
{
    private const string Library = "libsodium";
    private const CallingConvention Cdecl = CallingConvention.Cdecl;

    private static volatile bool s_loaded;

    // The loader says that libsodium is missing, when what is missing is the vcruntime140.dll that it imports.
    private static string WindowsNeeds =>
        OperatingSystem.IsWindows() ? " On Windows it needs the Microsoft Visual C++ Redistributable." : "";

    /// <summary>Loads and initialises the library. Call it before any import from libsodium.</summary>
    /// <exception cref="PlatformNotSupportedException">The library cannot load here.</exception>
    public static void EnsureLoaded()
    {
        if (s_loaded)
        {
            return;
        }

        EnsureSodiumCoreLoaded();

        // On iOS and Mac Catalyst libsodium is linked into the program, where only Sodium.Core's imports look for it.
        Load(() => _ = Initialize());
        s_loaded = true;
    }

    /// <summary>Enough for code that calls nothing but Sodium.Core.</summary>
    /// <exception cref="PlatformNotSupportedException">The library cannot load here.</exception>
    public static void EnsureSodiumCoreLoaded() => Load(InitializeThroughSodiumCore);

    // .NET Standard has no LibraryImport, so these take pointers and need no marshalling.
    [DllImport(Library, EntryPoint = "sodium_malloc", CallingConvention = Cdecl)]
    public static extern void* Allocate(nuint size);

    [DllImport(Library, EntryPoint = "sodium_free", CallingConvention = Cdecl)]
    public static extern void Free(void* address);

    [DllImport(Library, EntryPoint = "crypto_stream_chacha20_xor_ic", CallingConvention = Cdecl)]
    public static extern int XorChaCha20(byte* output, byte* input, ulong size, byte* nonce, ulong counter, byte* key);

    [DllImport(Library, EntryPoint = "crypto_stream_xchacha20_xor_ic", CallingConvention = Cdecl)]
    public static extern int XorXChaCha20(byte* output, byte* input, ulong size, byte* nonce, ulong counter, byte* key);

    [DllImport(Library, EntryPoint = "crypto_generichash_blake2b_init", CallingConvention = Cdecl)]
    public static extern int StartHash(byte* state, byte* key, nuint keySize, nuint hashSize);

    [DllImport(Library, EntryPoint = "crypto_generichash_blake2b_update", CallingConvention = Cdecl)]
    public static extern int UpdateHash(byte* state, byte* message, ulong size);

    [DllImport(Library, EntryPoint = "crypto_generichash_blake2b_final", CallingConvention = Cdecl)]
    public static extern int FinishHash(byte* state, byte* hash, nuint hashSize);

    [DllImport(Library, EntryPoint = "sodium_init", CallingConvention = Cdecl)]
    private static extern int Initialize();

    private static void Load(Action firstCall)
    {
        if (OperatingSystem.IsBrowser())
        {
            throw Unavailable("a browser cannot run native libraries.", null);
        }

        try
        {
            firstCall();
        }
        catch (Exception e)
            when (e is NotSupportedException or DllNotFoundException or EntryPointNotFoundException or IOException)
        {
            throw Unavailable(e.GetBaseException().Message.ReplaceLineEndings(" ").Trim(), e);
        }
    }

    // Sodium.Core checks the version and must be first to call sodium_init. Its assembly loads only when this compiles.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void InitializeThroughSodiumCore() => Sodium.SodiumCore.Init();

    private static PlatformNotSupportedException Unavailable(string cause, Exception? inner) => new(
        "Passphrases, public keys and Backend.Libsodium need the native libsodium library, which cannot load here: "
        + $"{cause}{WindowsNeeds} Keys with Backend.Managed work without it.{ArrayBackend.WayAround}",
        inner);
}
