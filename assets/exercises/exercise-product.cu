/// 11. A product in tiles
/// Each element of c needs a row of a and a column of b, and all the threads of a block need the same 16 rows and
/// columns.
/// Try: move along them a tile of 16 × 16 at a time. Each thread copies one number of each tile to shared memory, and
/// all use it.
//> times --grid 4,4 --block 16,16 n=64
//> times a=random:64x64 b=random:64x64
//> times c=zeros:64x64 --verify in_turn
//> times --budget sectors=4608,conflicts=0

__global__ void times(const float* a, const float* b,
                      float* c, int n) {
  int x = blockIdx.x * 16 + threadIdx.x;
  int y = blockIdx.y * 16 + threadIdx.y;
  float sum = 0;
  for (int k = 0; k < n; ++k)
    sum += a[y * n + k] * b[k * n + x];
  c[y * n + x] = sum;
}

// The right result, from one thread.
__global__ void in_turn(const float* a, const float* b,
                        float* c, int n) {
  for (int i = 0; i < n * n; ++i) {
    float sum = 0;
    for (int k = 0; k < n; ++k)
      sum += a[i / n * n + k] * b[k * n + i % n];
    c[i] = sum;
  }
}
