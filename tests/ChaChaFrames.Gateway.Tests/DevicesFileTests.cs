using System.Text;

namespace ChaChaFrames.Gateway.Tests;

public sealed class DevicesFileTests : IDisposable
{
    private const string Key = "000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F";
    private const string Entry = $$"""{ "number": 4, "id": "é", "key": "{{Key}}" }""";

    private static readonly string Clean = File.ReadAllText(Workbench.Fixture("devices-v1.json"));

    private readonly Workbench _bench = new();

    private string FilePath => _bench.PathOf("devices.json");

    public void Dispose() => _bench.Dispose();

    [Theory]
    [InlineData("utf-8")]
    [InlineData("utf-16")]
    public async Task AFileFromWindowsReadsTheSameAndKeepsItsForm(string encodingName)
    {
        var encoding = Encoding.GetEncoding(encodingName);
        string text = Clean.ReplaceLineEndings("\r\n")
            .Replace("\"registers\"", "\"REGISTERS\"").Replace("real", "Real");
        File.WriteAllText(FilePath, text, encoding);
        await DevicesEditor.AddAsync(FilePath, "new \"one\"", null, Wait.Token);

        using DevicesFile file = DevicesFile.Load(FilePath);
        Assert.Equal(["7 bts-01", "8 bts-02", "9 new \"one\""], file.Devices.Values.Select(d => $"{d.Number} {d.Id}"));
        Assert.Equal(
            ["0 temperature Real False", "1 current1 Real False", "3 voltage1 Real False", "5 relay1 Integer True",
                "255 status String True"],
            file.Registers.Select(r => $"{r.Id} {r.Name} {r.Type} {r.IsWritable}"));
        Assert.True(File.ReadAllBytes(FilePath).AsSpan().StartsWith(encoding.Preamble));
        Assert.DoesNotMatch("[^\r]\n", File.ReadAllText(FilePath));
    }

    [Theory]
    [InlineData("\"Number\": 8", "\"Number\": 7",
        "line 9, column 30: duplicate device number; it is already used on line 7")]
    [InlineData("\"Number\": 8", "\"Number\": -8", "line 9, column 30: expected a whole number")]
    [InlineData("\"Number\": 8", "\"Number\": 8, \"number\": 9", "line 9, column 43: this is a second value")]
    [InlineData("\"Number\": 8,", "", "line 9, column 18: this device has no \"number\"")]
    [InlineData("\"Number\": 8,", "\"Number\": 8", "line 9, column 32: this is not valid JSON")]
    [InlineData("bts-02", "bts-01", "line 9, column 39: duplicate device ID")]
    [InlineData("bts-02", "\\ud800", "line 9, column 39: this text is not valid Unicode")]
    [InlineData("1E1F", "1E1", "line 10, column 27: a key must be 64 hex digits, and this one has 63")]
    [InlineData("1E1F", "1E1G", "line 10, column 27: this key has a character that is not a hex digit")]
    [InlineData(Key, "FBC383ADA632C24D22371418AFAEC16C4F1965D7EBE0D13E1180B3802E2FA38E",
        "line 10, column 27: duplicate key")]
    [InlineData("\"id\": 255", "\"id\": 256", "line 6, column 26: expected a whole number from 0 to 255")]
    [InlineData("\"id\": 255", "\"id\": 5", "line 6, column 26: duplicate register ID")]
    [InlineData("status", "RELAY1", "line 6, column 39: an earlier register has this name")]
    [InlineData("\"string\"", "\"text\"", "line 6, column 57: the type must be")]
    [InlineData("\"Number\": 8", "\"Number\": \"8\"", "line 9, column 30: expected a whole number")]
    [InlineData("\"Number\": 8", "\"Number\": 8.0", "line 9, column 30: expected a whole number")]
    [InlineData("\"bts-02\"", "null", "line 9, column 39: expected text in quotes")]
    [InlineData("{ \"number\": 7", "null, { \"number\": 7", "line 7, column 18: expected a device")]
    [InlineData("{ \"number\": 7", "[1], { \"number\": 7", "line 7, column 18: expected a device")]
    [InlineData("\"devices\":   [", "\"devices\": {}, \"x\": [", "line 7, column 14: expected a list of devices")]
    [InlineData("true }, ]", "1 }, ]", "line 6, column 79: expected true or false")]
    [InlineData("\"id\": 255", "\"id\": 255, \"unit\": \"\\ud800\"", "line 6, column 18: this register's unit is not")]
    [InlineData("\"devices\"", "\"nodes\"", "line 2, column 1: the file has no \"devices\"")]
    [InlineData("} ] }", "} ] } {}", "line 10, column 100: this is not valid JSON")]
    public void AnErrorNamesThePlaceAndShowsNoKey(string from, string to, string expected)
    {
        File.WriteAllText(FilePath, Clean.Replace(from, to));
        string message = Assert.Throws<InvalidDataException>(() => DevicesFile.Load(FilePath)).Message;
        Assert.StartsWith($"{FilePath}, {expected}", message);
        Assert.DoesNotMatch("[0-9a-fA-F]{16}", message);
    }

    [Theory]
    [InlineData("")]
    [InlineData("\uFEFF\r\n")]
    public async Task AnEmptyFileIsNamedAndNotTakenForANewOne(string text)
    {
        File.WriteAllText(FilePath, text);
        var error = await Assert.ThrowsAsync<InvalidDataException>(
            () => DevicesEditor.AddAsync(FilePath, "new", null, Wait.Token));
        Assert.StartsWith($"{FilePath} is empty", error.Message);
    }

    [Theory]
    [InlineData("\"devices\"", "\" Devices\\t\"")]
    [InlineData("\"Number\"", "\"\u00A0NUMBER \"")]
    [InlineData("\"Key\": \"", "\"\\u004Bey\\u0020\" : /* c */ \" ")]
    [InlineData("\"string\"", "\" STRING \"")]
    [InlineData("\"floor\": 9", "\"\\ud800\": \"\\ud800\", \"key\": null, \"key\": [1e999]")]
    [InlineData("\"site\"", "\"\": 1, \"$id\": 1, \"$type\": 1, \"größe\"")]
    public void EverySpellingReadsAsTheCleanOne(string from, string to)
    {
        Assert.Contains(from, Clean);
        using DevicesFile file = DevicesLoader.Parse("f", Encoding.UTF8.GetBytes(Clean.Replace(from, to)), 8);
        Assert.Equal(["7 bts-01", "8 bts-02"], file.Devices.Values.Select(d => $"{d.Number} {d.Id}"));
        Assert.Equal(RegisterType.String, file.Registers.Find("status").Type);
        Assert.Equal(Key, Convert.ToHexString(file.ExportedKey));
    }

    [Fact]
    public async Task NoNumberFollowsTheHighestThatThereIs()
    {
        await DevicesEditor.AddAsync(FilePath, "last", uint.MaxValue, Wait.Token);
        var error = await Assert.ThrowsAsync<WrongArgumentException>(
            () => DevicesEditor.AddAsync(FilePath, "next", null, Wait.Token));
        Assert.Contains("no number comes after it", error.Message);
        Assert.Equal(9u, await DevicesEditor.AddAsync(FilePath, "next", 9, Wait.Token));
    }

    [Fact]
    public void EveryTruncationIsAnErrorWithAPlace()
    {
        byte[] whole = Encoding.UTF8.GetBytes(Clean.TrimEnd());
        for (int length = 1; length < whole.Length; length++)
        {
            var error = Assert.Throws<InvalidDataException>(() => DevicesLoader.Parse("f", whole[..length]));
            Assert.StartsWith("f, line ", error.Message);
        }
    }

    [Theory]
    [InlineData("")]
    [InlineData("\uFEFF")]
    public void BytesThatAreNotUtf8AreRefused(string bom)
    {
        File.WriteAllBytes(FilePath, [.. Encoding.UTF8.GetBytes($"{bom}{Clean}// caf"), 0xE9]);
        Assert.Contains("not UTF-8", Assert.Throws<InvalidDataException>(() => DevicesFile.Load(FilePath)).Message);
    }

    [Theory]
    [InlineData("relay1", "", null, true)]
    [InlineData("relay1", """, "Switch": false, "Unit": " % " """, "%", false)]
    [InlineData("fan", """, "switch": true""", null, true)]
    [InlineData("fan", """, "switch": "in rack 4", "unit": { "of": 3 }""", null, false)]
    public void AUnitAndASwitchAreOptionalAndOtherUsesOfTheirNamesStillLoad(
        string name, string fields, string? unit, bool isSwitch)
    {
        File.WriteAllText(FilePath, Clean.Replace("\"relay1\"", $"\"{name}\"{fields}"));
        using DevicesFile file = DevicesFile.Load(FilePath);
        Assert.Equal(new RegisterLook(unit, isSwitch), file.Looks[5]);
    }

    [Fact]
    public async Task AFileWithoutABomGetsNoneAndMayHoldAReplacementCharacter()
    {
        File.WriteAllText(FilePath, $"{Clean} // \uFFFD");
        await DevicesEditor.AddAsync(FilePath, "new", null, Wait.Token);
        Assert.Equal("//"u8, File.ReadAllBytes(FilePath).AsSpan(0, 2));
    }

    [Fact]
    public void TheLimitIs64MiB()
    {
        File.WriteAllText(FilePath, Clean.PadRight(64 * 1024 * 1024));
        DevicesFile.Load(FilePath).Dispose();
        File.AppendAllText(FilePath, " ");
        Assert.Contains(
            "limit of 64 MiB", Assert.Throws<InvalidDataException>(() => DevicesFile.Load(FilePath)).Message);
    }

    [Theory]
    [InlineData("", "", 1)]
    [InlineData("", " // none yet, ]\n", 1)]
    [InlineData(Entry, "", 5)]
    [InlineData(Entry + ",", " // on the roof\n", 5)]
    [InlineData(Entry, " // a comma, in a comment\n", 5)]
    [InlineData(Entry + " /* ] */ ,", " /* , */", 5)]
    public async Task AddingKeepsEveryComment(string devices, string comment, uint expected)
    {
        string head = $"/* top */ {{ \"devices\": [{devices}", rest = "], \"registers\": [] } // end";
        File.WriteAllText(FilePath, head + comment + rest);
        Assert.Equal(expected, await DevicesEditor.AddAsync(FilePath, "new", null, Wait.Token));

        string text = File.ReadAllText(FilePath);
        Assert.StartsWith(head, text);
        Assert.Contains($"{comment.TrimEnd()}\n    {{ \"number\": {expected}", text);
        Assert.EndsWith(rest, text);
        using DevicesFile file = DevicesFile.Load(FilePath);
        Assert.Equal("new", file.Find(expected).Id);
    }

    [Fact]
    public async Task AFailedAdditionLeavesTheFileAsItWas()
    {
        await Assert.ThrowsAsync<WrongArgumentException>(() => DevicesEditor.AddAsync(FilePath, "new", 7, Wait.Token));
        await Assert.ThrowsAsync<OperationCanceledException>(
            () => DevicesEditor.AddAsync(FilePath, "new", 1, new CancellationToken(canceled: true)));
        Assert.Equal(
            ["devices.json", "devices.json.lock"],
            Directory.GetFiles(_bench.PathOf("")).Select(Path.GetFileName).Order());
        Assert.Equal(Clean, File.ReadAllText(FilePath));
    }

    [Fact]
    public async Task TheFileBehindALinkIsChangedAndOnlyItsOwnerCanReadIt()
    {
        if (OperatingSystem.IsWindows())
        {
            Assert.Skip("Windows has no file modes.");
            return;
        }

        File.CreateSymbolicLink(_bench.PathOf("link.json"), "devices.json");
        await DevicesEditor.AddAsync(_bench.PathOf("link.json"), "new", 0, Wait.Token);
        Assert.Contains("\"number\": 0, \"id\": \"new\"", File.ReadAllText(FilePath));
        Assert.Equal(UnixFileMode.UserRead | UnixFileMode.UserWrite, File.GetUnixFileMode(FilePath));
    }
}
