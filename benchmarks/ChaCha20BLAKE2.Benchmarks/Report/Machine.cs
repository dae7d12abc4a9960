using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics.X86;
using System.Text;

namespace Benchmarks;

/// <summary>The hardware and the versions that figures come from.</summary>
internal static class Machine
{
    public static string Describe() => Markdown.Table(
        ["part", "version"],
        [
            ["CPU", X86Base.IsSupported ? X86Model() : $"{RuntimeInformation.ProcessArchitecture}"],
            ["Cores", $"{Environment.ProcessorCount}"],
            ["System", RuntimeInformation.OSDescription],
            ["Runtime", RuntimeInformation.FrameworkDescription],
            ["libsodium", LibsodiumPeer.Version],
            ["OpenSSL", OpenSslPeer.Version],
            ["BoringSSL", BoringSslPeer.IsPresent ? "Debian's android-libboringssl" : "absent"],
            ["ipsec-mb", IpsecMbPeer.Version],
            ["NSec", VersionOf<NSec.Cryptography.Key>()],
            ["BouncyCastle", VersionOf<Org.BouncyCastle.Crypto.IDigest>()],
            ["age", ToolRace.AgeVersion ?? "absent"],
        ]);

    /// <summary>A virtual machine often hides the name, and these numbers still tell the generation.</summary>
    private static string X86Model()
    {
        int[] words =
        [
            .. Enumerable.Range(unchecked((int)0x80000002), 3).Select(leaf => X86Base.CpuId(leaf, 0))
                .SelectMany(part => (int[])[part.Eax, part.Ebx, part.Ecx, part.Edx]),
        ];
        string name = Encoding.ASCII.GetString(MemoryMarshal.AsBytes<int>(words)).Trim('\0', ' ');
        int signature = X86Base.CpuId(1, 0).Eax;
        int family = ((signature >> 8) & 0xF) + ((signature >> 20) & 0xFF);
        int model = ((signature >> 4) & 0xF) | ((signature >> 12) & 0xF0);
        return $"{name}, family {family}, model {model}";
    }

    private static string VersionOf<T>() =>
        typeof(T).Assembly.GetCustomAttribute<AssemblyInformationalVersionAttribute>()!
            .InformationalVersion.Split('+')[0];
}
