using System.Text;
using ChaCha20BLAKE2;

namespace EncryptedUploads;

internal sealed class FolderStore(string folder, FileSecret key)
{
    /// <summary>The file appears only once the whole upload has arrived.</summary>
    public async Task<IResult> Put(string name, HttpRequest request, CancellationToken aborted)
    {
        long length = await EncryptedFile.EncryptAsync(request.Body, PathOf(name), key, OptionsFor(name), aborted);
        return Results.Text($"Stored {length} bytes.\n");
    }

    public async Task<IResult> Get(string name, CancellationToken aborted)
    {
        if (!File.Exists(PathOf(name)))
        {
            return Results.NotFound();
        }

        // The stream seeks, so ASP.NET Core can answer a range from the chunks that hold it. It also disposes it.
        DecryptingStream plaintext = await DecryptingStream.OpenAsync(
            File.OpenRead(PathOf(name)), key, OptionsFor(name), cancellationToken: aborted);
        return Results.Stream(plaintext, enableRangeProcessing: true);
    }

    // With its name as the context, a stored file that is put in the place of another does not open.
    private static EncryptedFileOptions OptionsFor(string name) =>
        new() { Context = Encoding.UTF8.GetBytes(name), Overwrite = true };

    // Escaped, a name cannot lead out of the folder.
    private string PathOf(string name) => Path.Join(folder, Uri.EscapeDataString(name) + ".cb2");
}
