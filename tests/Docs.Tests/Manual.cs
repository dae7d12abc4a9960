using System.Reflection;
using Markdig;
using Markdig.Syntax;

namespace Docs.Tests;

/// <summary>The pages that users read: the README, docs/ and each package's readme.</summary>
internal static class Manual
{
    private static readonly string Root = typeof(Manual).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>()
        .Single(attribute => attribute.Key == "RepositoryRoot").Value;

    /// <summary>The pages' paths, from the root of the repository.</summary>
    public static IEnumerable<string> Pages =>
        Directory.GetFiles(Root, "*.md")
            .Concat(Directory.GetFiles(Path.Join(Root, "docs"), "*.md", SearchOption.AllDirectories))
            .Concat(Directory.GetFiles(Path.Join(Root, "nuget", "readmes"), "*.md"))
            .Select(path => Path.GetRelativePath(Root, path));

    /// <summary>The C# blocks of a page, by the number of their first line of code.</summary>
    public static Dictionary<int, string> ExamplesIn(string page) =>
        Markdown.Parse(File.ReadAllText(Path.Join(Root, page))).Descendants<FencedCodeBlock>()
            .Where(block => block.Info?.ToUpperInvariant() is "CSHARP" or "CS" or "C#")
            .ToDictionary(block => block.Line + 2, block => block.Lines.ToString());
}
