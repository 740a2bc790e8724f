/// Coalesced and strided reads
/// Memory comes in pieces of 32 bytes. When a warp reads neighbouring numbers, four pieces serve all 32 threads. With a
/// stride, each thread needs a piece of its own.
/// Try: make the stride 33, and watch the Traffic page, or on a GPU the time. The work is the same.
//> gather --grid auto --block 256 --verify gather
//> gather in=range:4194304 out=zeros:4194304
//> gather stride=1 n=4194304

// n must be a power of two, so that & wraps round.
__global__ void gather(const float* in, float* out,
                       int stride, int n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[(i * stride) & (n - 1)];
}
