__constant__ float weights[5][5];

__global__ void blur(const float* in, float* out,
                     int n) {
  __shared__ float tile[12][36];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * 32, top = blockIdx.y * 8;
  for (int j = y; j < 12; j += 8)
    for (int i = x; i < 36; i += 32)
      tile[j][i] = in[(top + j) * (n + 4) + left + i];
  __syncthreads();
  float sum = 0;
  for (int j = 0; j < 5; ++j)
    for (int i = 0; i < 5; ++i)
      sum += weights[j][i] * tile[y + j][x + i];
  out[(top + y) * n + left + x] = sum;
}
