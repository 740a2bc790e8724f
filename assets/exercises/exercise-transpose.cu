/// 8. A transpose
/// Rows become columns, so either the reads or the writes are scattered. A tile in shared memory can turn the corner
/// instead, if its columns do not all lie in one bank.
/// Try: write tile[y][x] and read tile[x][y]. Then look at the banks, and make each row one longer.
//> turn --grid 4,4 --block 32,32 n=128
//> turn in=random:128x128
//> turn out=zeros:128x128 --verify in_turn
//> turn --budget sectors=4096,conflicts=0

__global__ void turn(const float* in, float* out,
                     int n) {
  int x = blockIdx.x * 32 + threadIdx.x;
  int y = blockIdx.y * 32 + threadIdx.y;
  out[x * n + y] = in[y * n + x];
}

// The right result, from one thread.
__global__ void in_turn(const float* in, float* out,
                        int n) {
  for (int y = 0; y < n; ++y)
    for (int x = 0; x < n; ++x)
      out[x * n + y] = in[y * n + x];
}
