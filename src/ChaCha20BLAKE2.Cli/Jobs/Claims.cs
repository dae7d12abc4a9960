namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>What one command reads and writes, so that no output takes the place of any of it.</summary>
internal sealed class Claims(NamedInput[] files, NamedInput[] secrets)
{
    private readonly FileIdentity[] _secrets = Array.ConvertAll(secrets, secret => secret.Identify());

    // A single file is compared as it was opened.
    private readonly HashSet<FileIdentity>? _inputs = files.Length > 1 ? [.. files.Select(f => f.Identify())] : null;
    private readonly HashSet<(FileIdentity, string)> _outputs = [];

    /// <summary>Files to replace, without a second name for one, which would meet its new content.</summary>
    public static NamedInput[] EachOnce(NamedInput[] files)
    {
        UsageException.ThrowIf(files[0].IsStandard, "rekey replaces a file, and cannot read standard input.");
        List<NamedInput> kept = [];
        foreach (var names in files.GroupBy(file => file.Exists ? UserPath.FollowLinks(file.Name) : file.Name))
        {
            kept.Add(names.First());
            foreach (NamedInput again in names.Skip(1))
            {
                StandardError.Say($"This is the same file as '{kept[^1]}', and is taken once.", again);
            }
        }

        return [.. kept];
    }

    public void ThrowIfSecret(Input input) =>
        UsageException.ThrowIf(Array.Exists(_secrets, input.Identity.CollidesWith), UsageException.SecretIsInput);

    public void Claim(Output output, Input input)
    {
        UsageException.ThrowIf(output.Identity.CollidesWith(input.Identity), UsageException.OutputIsInput);
        if (Array.Exists(_secrets, output.Identity.CollidesWith))
        {
            throw new UsageException("The output is the file that holds the secret. Write to another file.");
        }

        if (_inputs is null)
        {
            return;
        }

        // By its folder and its name, since a new file has no identity yet.
        string path = output.Identity.HoldsData ? UserPath.FollowLinks(output.Name) : output.Name;
        string folder = Path.GetDirectoryName(path) is [_, ..] named ? named : ".";
        (FileIdentity, string) place = (FileIdentity.Of(folder), Path.GetFileName(path));
        lock (_outputs)
        {
            if (output.Identity.HoldsData && _inputs.Contains(output.Identity))
            {
                throw new UsageException($"The output '{output.Name}' is another of the inputs.");
            }

            if (!_outputs.Add(place))
            {
                throw new UsageException($"The output '{output.Name}' is also that of another input.");
            }
        }
    }
}
