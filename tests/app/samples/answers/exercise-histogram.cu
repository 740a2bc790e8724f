__global__ void tally(const int* in, int* counts,
                      int n) {
  __shared__ int own[100];
  int t = threadIdx.x;
  if (t < 100) own[t] = 0;
  __syncthreads();
  int me = blockIdx.x * blockDim.x + t;
  for (int i = me; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&own[in[i]], 1);
  __syncthreads();
  if (t < 100) atomicAdd(&counts[t], own[t]);
}
