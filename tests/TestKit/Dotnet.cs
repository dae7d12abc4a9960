namespace TestKit;

public static class Dotnet
{
    /// <summary>The <c>dotnet</c> with which tests start other programs: the one that started the tests.</summary>
    public static string Host { get; } = Environment.GetEnvironmentVariable("DOTNET_HOST_PATH") ?? "dotnet";
}
