// Stores uploads encrypted, and serves HTTP range requests from them without decrypting the rest.
// It has no authentication, so it listens on loopback only.
//
//   dotnet run --project samples/EncryptedUploads -- --KeyFile /path/my.key --Folder /path/uploads
//   curl -T video.mp4 http://127.0.0.1:5000/files/video.mp4
//   curl -r 1000000-1004095 http://127.0.0.1:5000/files/video.mp4 -o part
using System.Net;
using System.Text;
using ChaCha20BLAKE2;

WebApplicationBuilder builder = WebApplication.CreateSlimBuilder(args);
if (builder.Configuration["KeyFile"] is not { } keyFile || builder.Configuration["Folder"] is not { } folder)
{
    Console.Error.WriteLine("Give --KeyFile (from 'chacha20 keygen') and --Folder, and optionally --Port.");
    return 2;
}

builder.WebHost.ConfigureKestrel(kestrel =>
{
    kestrel.Listen(IPAddress.Loopback, builder.Configuration.GetValue("Port", 5000));
    kestrel.Limits.MaxRequestBodySize = 100L << 30;
});

using var key = FileSecret.FromKey(Convert.FromHexString(File.ReadAllText(keyFile).Trim()));
Directory.CreateDirectory(folder);

WebApplication app = builder.Build();
RouteGroupBuilder files = app.MapGroup("/files/{name:maxlength(100)}");

// The file appears only once the whole upload has arrived.
files.MapPut("", async (string name, HttpRequest request, CancellationToken aborted) =>
{
    long length = await EncryptedFile.EncryptAsync(request.Body, PathOf(name), key, OptionsFor(name), aborted);
    return Results.Text($"Stored {length} bytes.\n");
});

// The stream seeks, so ASP.NET Core can answer a range from the chunks that hold it. It disposes the stream too.
files.MapGet("", async (string name, CancellationToken aborted) => File.Exists(PathOf(name))
    ? Results.Stream(
        await DecryptingStream.OpenAsync(
            File.OpenRead(PathOf(name)), key, OptionsFor(name), cancellationToken: aborted),
        enableRangeProcessing: true)
    : Results.NotFound());

await app.RunAsync();
return 0;

// Escaped, a name cannot lead out of the folder.
string PathOf(string name) => Path.Join(folder, Uri.EscapeDataString(name) + ".cb2");

// With its name as the context, a stored file that is put in the place of another does not open.
static EncryptedFileOptions OptionsFor(string name) =>
    new() { Context = Encoding.UTF8.GetBytes(name), Overwrite = true };
