using System.Reflection;

namespace Benchmarks;

/// <summary>The checkout that this program was built from.</summary>
internal static class Repository
{
    private static readonly string s_root = typeof(Repository).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>()
        .Single(attribute => attribute.Key == "RepositoryRoot").Value!;

    public static string PathTo(string relativePath) => Path.GetFullPath(relativePath, s_root);
}
