namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>Real kills, at seeded moments. The library's own tests make the other faults, in process.</summary>
public sealed class KillTests : ToolTest
{
    private static readonly int Rounds = int.Parse(Environment.GetEnvironmentVariable("KILLS") ?? "3", null);

    [Theory]
    [InlineData("encrypt", "--force")]
    [InlineData("decrypt", "--force")]
    [InlineData("rekey", "--new-key-file=key")]
    public void AKillLeavesEveryTargetOldOrWholeAndNew(string command, string option)
    {
        var random = new Random(command.Length + command[0]);
        string[] names = [.. Enumerable.Range(0, 24).Select(i => $"f{i}")];
        byte[] stored = Box.Read("stored.cb2");
        string inputEnd = command == "encrypt" ? "" : ".cb2", targetEnd = command == "decrypt" ? "" : ".cb2";
        byte[] old = command == "rekey" ? stored : [1, 2, 3];
        int cutShort = 0;
        for (int round = 0; round < Rounds || cutShort == 0; round++)
        {
            Assert.True(round < Rounds + 100, "No kill came while the tool was at work.");
            foreach (string name in names)
            {
                Box.Write(name + inputEnd, command == "encrypt" ? Data : stored);
                Box.Write(name + targetEnd, old);
            }

            string[] line = [command, .. names.Select(name => name + inputEnd), option, "--key-file=key"];
            using (RunningProcess process = Box.Start(line))
            {
                while (!process.HasExited && Box.OutputsOf(process).Length == 0)
                {
                    Thread.Yield();
                }

                Thread.Sleep(random.Next(60));
                process.Kill();
            }

            string[] changed = [.. names.Select(n => n + targetEnd).Where(name => !old.SequenceEqual(Box.Read(name)))];
            Assert.All(changed, command == "decrypt" ? n => AssertIsData(Box.Read(n)) : n => AssertOpens(n, Key));
            cutShort += changed.Length < names.Length ? 1 : 0;
            Array.ForEach(Directory.GetFiles(Box.Folder, "*.tmp"), File.Delete);
        }
    }

    [Fact]
    public void AKillLeavesNoPlaintextButInFinishedTargets()
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "Only Linux has files with no name.");
        var random = new Random(20);
        string[] inputs = [.. Enumerable.Range(0, 24).Select(i => $"f{i}.cb2")];
        Array.ForEach(inputs, name => Box.Write(name, Box.Read("stored.cb2")));
        string[] before = Box.Names;
        for (int cutShort = 0, round = 0; cutShort < Rounds; round++)
        {
            Assert.True(round < (4 * Rounds) + 100, "Too few kills came while the tool was at work.");
            using (RunningProcess process = Box.Start(["decrypt", .. inputs, "--key-file=key"]))
            {
                SpinWait.SpinUntil(() => process.HasExited || Box.OutputsOf(process).Length > 0);
                Thread.Sleep(random.Next(30));
                process.Kill();
            }

            string[] left = [.. Box.Names.Except(before)];
            Assert.All(left, name => Assert.Contains(name + ".cb2", inputs));
            Assert.All(left, name => AssertIsData(Box.Read(name)));
            cutShort += left.Length < inputs.Length ? 1 : 0;
            Array.ForEach(left, name => File.Delete(Box.PathOf(name)));
        }
    }
}
