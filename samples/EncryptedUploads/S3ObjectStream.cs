using Amazon.S3;
using Amazon.S3.Model;

namespace EncryptedUploads;

/// <summary>
/// An object as a stream that seeks. A read after a seek gets only its own range. A read that goes straight on gets all
/// the rest, in one response.
/// </summary>
internal sealed class S3ObjectStream(IAmazonS3 s3, string bucket, string key, long length) : AsyncReadStream
{
    private GetObjectResponse? _response;
    private long _responseAt;
    private long _responseEnd;

    public override long Length => length;

    public override long Position { get; set; }

    public static async Task<S3ObjectStream> OpenAsync(IAmazonS3 s3, string bucket, string key, CancellationToken token)
    {
        GetObjectMetadataResponse metadata = await s3.GetObjectMetadataAsync(bucket, key, token);
        return new S3ObjectStream(s3, bucket, key, metadata.ContentLength);
    }

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        if (buffer.IsEmpty || Position >= length)
        {
            return 0;
        }

        bool goesOn = _response is not null && Position == _responseAt;
        if (!goesOn || Position == _responseEnd)
        {
            EndResponse();
            _responseAt = Position;
            _responseEnd = goesOn ? length : Math.Min(length, Position + buffer.Length);
            _response = await s3.GetObjectAsync(
                new() { BucketName = bucket, Key = key, ByteRange = new(Position, _responseEnd - 1) },
                cancellationToken);
        }

        int read = await _response!.ResponseStream.ReadAsync(buffer, cancellationToken);
        Position += read;
        _responseAt = Position;
        return read;
    }

    /// <summary>Lets go of the connection, which the server would close if it stood idle.</summary>
    public void EndResponse()
    {
        _response?.Dispose();
        _response = null;
    }

    protected override void Dispose(bool disposing)
    {
        EndResponse();
        base.Dispose(disposing);
    }
}
