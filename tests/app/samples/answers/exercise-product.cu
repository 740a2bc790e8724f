__global__ void times(const float* a, const float* b,
                      float* c, int n) {
  __shared__ float rows[16][16], columns[16][16];
  int i = threadIdx.x, j = threadIdx.y;
  int x = blockIdx.x * 16 + i, y = blockIdx.y * 16 + j;
  float sum = 0;
  for (int start = 0; start < n; start += 16) {
    rows[j][i] = a[y * n + start + i];
    columns[j][i] = b[(start + j) * n + x];
    __syncthreads();
    for (int k = 0; k < 16; ++k)
      sum += rows[j][k] * columns[k][i];
    __syncthreads();
  }
  c[y * n + x] = sum;
}
