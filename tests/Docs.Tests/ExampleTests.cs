namespace Docs.Tests;

public class ExampleTests
{
    public static TheoryData<string, int> Examples =>
        [.. Manual.Pages.SelectMany(page => Manual.ExamplesIn(page).Keys.Select(line => (page, line)))];

    [Theory]
    [MemberData(nameof(Examples))]
    public async Task ExampleCompilesWithoutWarningsAndRuns(string page, int line)
    {
        // The directive makes the compiler name the place in the page.
        string fault = await ExampleProgram.FindFaultAsync($"#line {line} \"{page}\"\n{Manual.ExamplesIn(page)[line]}");

        Assert.True(fault is null, fault);
    }

    [Theory]
    [InlineData("XChaCha20BLAKE2b.Create(new byte[32]);", "CS0103")]
    [InlineData("string text = null; Console.WriteLine(text);", "CS8600")]
    [InlineData("Xunit.Assert.True(true);", "CS0103")]
    [InlineData("File.ReadAllText(\"README.md\");", nameof(FileNotFoundException))]
    [InlineData("return 3;", "Exit code 3")]
    public async Task BrokenExampleIsCaught(string code, string expected) =>
        Assert.Contains(expected, await ExampleProgram.FindFaultAsync(code));
}
