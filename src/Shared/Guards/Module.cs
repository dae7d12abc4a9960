// Zeroing a kernel's stack buffers would cost more than a short message does. Each is written before it is used.
[module: System.Runtime.CompilerServices.SkipLocalsInit]
