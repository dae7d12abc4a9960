namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>
/// The keys of a key file or variable. The first line that is not blank or a comment must hold keys. A later one
/// counts if it holds nothing else, and is otherwise a note.
/// </summary>
internal static class KeyFile
{
    public static List<string> KeysIn(TextFile file)
    {
        List<string> keys = [];
        foreach (IGrouping<int, KeyWord> line in KeyWords.In(file.Text).GroupBy(word => word.Line))
        {
            if (line.All(word => word.IsKey))
            {
                keys.AddRange(line.Select(word => $"{word.Text}"));
            }
            else if (keys.Count == 0)
            {
                throw NoKey(file, line.First(word => !word.IsKey));
            }
            else if (line.Any(word => word.HexDigits > KeyWords.Digits / 2))
            {
                StandardError.Say(
                    $"{file.Origin} has more than whole keys on line {line.Key}, so that was taken for a note. " +
                    "If it is one, start it with #.");
            }
        }

        if (keys.Count == 0)
        {
            throw NoKey(file, default);
        }

        return keys;
    }

    private static InvalidDataException NoKey(TextFile file, KeyWord word) => new(
        file.Valid($"{word.Text}").StartsWith("AGE-SECRET-KEY-", StringComparison.OrdinalIgnoreCase)
            ? $"{file.Origin} holds an age identity, which takes -i."
            : $"{file.Origin} must hold {KeyWords.Digits} hex digits, but has " +
                $"{(word.IsHex ? word.HexDigits : "other")} characters. 'chacha20 keygen' makes a key.");
}
