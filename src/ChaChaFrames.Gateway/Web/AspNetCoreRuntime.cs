using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace ChaChaFrames.Gateway;

/// <summary>
/// Loads ASP.NET Core only for the page. A plain framework reference cannot: it names the framework in
/// runtimeconfig.json, which has no optional ones, and the host then starts no command where only .NET is installed.
/// </summary>
internal static class AspNetCoreRuntime
{
    /// <summary>To be called before any method that uses an ASP.NET Core type is compiled.</summary>
    public static void Load()
    {
        // ROOT/shared/Microsoft.NETCore.App/VERSION has ROOT/shared/Microsoft.AspNetCore.App/VERSION beside it.
        var versions = new DirectoryInfo(
            Path.Join(RuntimeEnvironment.GetRuntimeDirectory(), "..", "..", "Microsoft.AspNetCore.App"));
        int major = Environment.Version.Major;
        DirectoryInfo? newest = (versions.Exists ? versions.GetDirectories($"{major}.*") : [])
            .MaxBy(folder => Version.TryParse(folder.Name, out Version? version) ? version : null);
        if (newest is null)
        {
            throw new IOException(
                $"--web needs the ASP.NET Core Runtime {major}, which the .NET SDK includes. It is not in "
                + $"{versions.FullName}.");
        }

        AssemblyLoadContext.Default.Resolving += (context, assembly) =>
            Path.Join(newest.FullName, $"{assembly.Name}.dll") is var path && File.Exists(path)
                ? context.LoadFromAssemblyPath(path)
                : null;
    }
}
