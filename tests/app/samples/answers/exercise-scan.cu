__global__ void scan(const int* in, int* out) {
  __shared__ int sums[512];
  int me = threadIdx.x;
  sums[me] = in[me];
  for (int back = 1; back < 512; back *= 2) {
    __syncthreads();
    int more = me >= back ? sums[me - back] : 0;
    __syncthreads();
    sums[me] += more;
  }
  out[me] = sums[me];
}
