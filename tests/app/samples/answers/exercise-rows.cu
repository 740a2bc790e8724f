__global__ void largest(const float* in, float* out,
                        int rows, int columns) {
  int me = blockIdx.x * blockDim.x + threadIdx.x;
  int row = me / 32, lane = me % 32;
  float most = 0;
  for (int x = lane; x < columns; x += 32)
    most = fmaxf(most, in[row * columns + x]);
  for (int d = 16; d > 0; d /= 2)
    most = fmaxf(most, __shfl_down_sync(~0u, most, d));
  if (lane == 0) out[row] = most;
}
