__global__ void smooth(const float* in, float* out,
                       int n) {
  __shared__ float near[256 + 8];
  int me = threadIdx.x;
  int i = blockIdx.x * blockDim.x + me;
  near[me] = in[i];
  if (me < 8) near[256 + me] = in[i + 256];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 9; ++k) sum += near[me + k];
  out[i] = sum / 9;
}
