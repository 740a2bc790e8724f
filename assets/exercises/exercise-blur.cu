/// 12. A blur
/// Each pixel is a weighted sum of a square of 5 × 5. The weights are in constant memory, which serves a whole warp at
/// once. The pixels are read 25 times each.
/// Try: a block of 32 × 8 needs 36 × 12 pixels. Let its threads copy those to shared memory in a loop.
//> blur --grid 2,8 --block 32,8 n=64
//> blur in=random:68x68 out=zeros:64x64
//> blur weights=random --verify in_turn
//> blur --budget sectors=1800,conflicts=0

__constant__ float weights[5][5];

// in has 4 more rows and columns than out.
__global__ void blur(const float* in, float* out,
                     int n) {
  int x = blockIdx.x * 32 + threadIdx.x;
  int y = blockIdx.y * 8 + threadIdx.y;
  float sum = 0;
  for (int j = 0; j < 5; ++j)
    for (int i = 0; i < 5; ++i)
      sum += weights[j][i] *
             in[(y + j) * (n + 4) + x + i];
  out[y * n + x] = sum;
}

// The right result, from one thread.
__global__ void in_turn(const float* in, float* out,
                        int n) {
  for (int p = 0; p < n * n; ++p) {
    const float* corner = in + p / n * (n + 4) + p % n;
    float sum = 0;
    for (int j = 0; j < 5; ++j)
      for (int i = 0; i < 5; ++i)
        sum += weights[j][i] * corner[j * (n + 4) + i];
    out[p] = sum;
  }
}
