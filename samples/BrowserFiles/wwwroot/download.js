let offered;

// Returns an address for the bytes of a .NET stream, and frees the bytes offered before.
async function offerDownload(stream) {
  URL.revokeObjectURL(offered);
  offered = URL.createObjectURL(new Blob([await stream.arrayBuffer()], { type: "application/octet-stream" }));
  return offered;
}
