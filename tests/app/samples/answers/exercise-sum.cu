__global__ void add_up(const int* in, int* total,
                       int n) {
  __shared__ int part[256];
  int me = threadIdx.x;
  int i = blockIdx.x * blockDim.x + me;
  part[me] = i < n ? in[i] : 0;
  for (int half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (me < half) part[me] += part[me + half];
  }
  if (me == 0) atomicAdd(total, part[0]);
}
