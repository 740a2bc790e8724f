__global__ void add(const float* a, const float* b,
                    float* sum, int n) {
  int me = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = me; i < n; i += gridDim.x * blockDim.x)
    sum[i] = a[i] + b[i];
}
