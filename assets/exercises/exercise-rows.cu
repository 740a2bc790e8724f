/// 7. A warp for each row
/// Find the largest number in each row. With a thread for each row, neighbouring threads read a whole row apart. There
/// are threads enough to give each row a warp.
/// Try: let the lanes read along the row, and then pass their maxima down with __shfl_down_sync.
//> largest --grid 16 --block 128 rows=64
//> largest in=random:256x64 out=zeros:64
//> largest columns=256
//> largest --verify in_turn --budget sectors=2112

__global__ void largest(const float* in, float* out,
                        int rows, int columns) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float most = 0;
  for (int x = 0; x < columns; ++x)
    most = fmaxf(most, in[row * columns + x]);
  out[row] = most;
}

// The right result, from one thread.
__global__ void in_turn(const float* in, float* out,
                        int rows, int columns) {
  for (int i = 0; i < rows * columns; ++i)
    out[i / columns] = fmaxf(out[i / columns], in[i]);
}
