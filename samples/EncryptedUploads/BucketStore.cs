using System.Net;
using System.Text;
using Amazon.S3;
using Amazon.S3.Transfer;
using ChaCha20BLAKE2;

namespace EncryptedUploads;

/// <summary>A name is written only once, so a reader that is kept open never goes stale.</summary>
internal sealed class BucketStore(IAmazonS3 s3, string bucket, FileSecret key)
{
    private const int MostIdleReaders = 32;

    // Opening costs three requests, so readers wait here between uses, the oldest first.
    private readonly List<Reader> _idle = [];

    /// <summary>An upload that breaks off fails the SDK's read, and leaves no object.</summary>
    public async Task<IResult> Put(string name, HttpRequest request, CancellationToken aborted)
    {
        await using Stream body =
            await EncryptedFile.EncryptOnReadAsync(request.Body, key, OptionsFor(name), leaveOpen: true, aborted);
        using var transfer = new TransferUtility(s3);
        try
        {
            await transfer.UploadAsync(
                new() { BucketName = bucket, Key = KeyOf(name), InputStream = body, IfNoneMatch = "*" }, aborted);
            return Results.Text("Stored.\n");
        }
        catch (AmazonS3Exception exception) when (exception.StatusCode == HttpStatusCode.PreconditionFailed)
        {
            return Results.Conflict();
        }
    }

    public async Task Get(string name, HttpContext context)
    {
        if ((TakeIdle(name) ?? await Open(name, context.RequestAborted)) is not { } reader)
        {
            await Results.NotFound().ExecuteAsync(context);
            return;
        }

        try
        {
            // ASP.NET Core seeks only if there is a range, and disposes the stream that it is given.
            reader.Plaintext.Position = 0;
            await Results.Stream(new LentStream(reader.Plaintext), enableRangeProcessing: true).ExecuteAsync(context);
        }
        catch
        {
            await reader.Plaintext.DisposeAsync();
            throw;
        }

        reader.Ciphertext.EndResponse();
        KeepIdle(reader);
    }

    // With its name as the context, an object that is put in the place of another does not open.
    private static EncryptedFileOptions OptionsFor(string name) => new() { Context = Encoding.UTF8.GetBytes(name) };

    private static string KeyOf(string name) => name + ".cb2";

    private async Task<Reader?> Open(string name, CancellationToken token)
    {
        try
        {
            S3ObjectStream ciphertext = await S3ObjectStream.OpenAsync(s3, bucket, KeyOf(name), token);
            DecryptingStream plaintext =
                await DecryptingStream.OpenAsync(ciphertext, key, OptionsFor(name), cancellationToken: token);
            return new Reader(name, ciphertext, plaintext);
        }
        catch (AmazonS3Exception exception) when (exception.StatusCode == HttpStatusCode.NotFound)
        {
            return null;
        }
    }

    private Reader? TakeIdle(string name)
    {
        lock (_idle)
        {
            Reader? found = _idle.FindLast(reader => reader.Name == name);
            _idle.RemoveAll(reader => reader == found);
            return found;
        }
    }

    private void KeepIdle(Reader reader)
    {
        lock (_idle)
        {
            _idle.Add(reader);
            if (_idle.Count > MostIdleReaders)
            {
                _idle[0].Plaintext.Dispose();
                _idle.RemoveAt(0);
            }
        }
    }

    private sealed record Reader(string Name, S3ObjectStream Ciphertext, DecryptingStream Plaintext);
}
