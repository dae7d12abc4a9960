// Stores uploads encrypted, in a folder or an S3 bucket, and serves HTTP range requests from them without decrypting
// the rest. It has no authentication, so it listens on loopback only.
//
//   dotnet run --project samples/EncryptedUploads -- --KeyFile /path/my.key --Folder /path/uploads
//   curl -T video.mp4 http://127.0.0.1:5000/files/video.mp4
//   curl -r 1000000-1004095 http://127.0.0.1:5000/files/video.mp4 -o part
//
// --Bucket NAME takes the place of --Folder. The AWS SDK finds its own credentials; --ServiceUrl names another store.
using System.Net;
using Amazon.S3;
using ChaCha20BLAKE2;
using EncryptedUploads;

WebApplicationBuilder builder = WebApplication.CreateSlimBuilder(args);
string? folder = builder.Configuration["Folder"];
string? bucket = builder.Configuration["Bucket"];
if (builder.Configuration["KeyFile"] is not { } keyFile || (folder is null) == (bucket is null))
{
    Console.Error.WriteLine("Give --KeyFile (from 'chacha20 keygen'), --Folder or --Bucket, and optionally --Port.");
    return 2;
}

builder.WebHost.ConfigureKestrel(kestrel =>
{
    kestrel.Listen(IPAddress.Loopback, builder.Configuration.GetValue("Port", 5000));
    kestrel.Limits.MaxRequestBodySize = 100L << 30;
});

using var key = FileSecret.FromKey(Convert.FromHexString(File.ReadAllText(keyFile).Trim()));
WebApplication app = builder.Build();
RouteGroupBuilder files = app.MapGroup("/files/{name:maxlength(100)}");
if (folder is not null)
{
    var store = new FolderStore(Directory.CreateDirectory(folder).FullName, key);
    files.MapPut("", store.Put);
    files.MapGet("", store.Get);
}
else
{
    AmazonS3Client s3 = builder.Configuration["ServiceUrl"] is { } url
        ? new(new AmazonS3Config { ServiceURL = url, ForcePathStyle = true })
        : new();
    var store = new BucketStore(s3, bucket!, key);
    files.MapPut("", store.Put);
    files.MapGet("", store.Get);
}

await app.RunAsync();
return 0;
