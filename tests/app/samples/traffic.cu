// Ways to use memory. Each is one block of 256 threads, with two arrays of 8,192 floats.
// clang-format off

__global__ void copy(const float* a, float* b) {
  int i = threadIdx.x;
  b[i] = a[i];
}

__global__ void shifted(const float* a, float* b) {
  int i = threadIdx.x;
  b[i] = a[i + 3];
}

__global__ void strided(const float* a, float* b) {
  int i = threadIdx.x;
  b[i * 2] = a[i * 33 % 8192];
}

__global__ void scattered(const float* a, float* b) {
  int i = threadIdx.x;
  if (i % 5 != 0) ((char*)b)[i * 3] = a[i * i % 997];
}

__global__ void vectors(const float* a, float* b) {
  int i = threadIdx.x;
  ((float4*)b)[i] = ((const float4*)a)[i ^ 5];
  b[4096 + i] = ((const double*)a)[i / 2];
}

__global__ void diverging(const float* a, float* b) {
  int i = threadIdx.x;
  float sum = 0;
#pragma unroll 1
  for (int k = 0; k < i % 7; ++k) sum += k % 2 ? a[k * 256 + i] : 1;
  b[i] = sum;
}

__global__ void column(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ float s[32][32];
  s[i / 32][i % 32] = a[i];
  __syncthreads();
  b[i] = s[i % 8][i / 32] + s[i % 32 / 4][3];
}

__global__ void halving(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ float s[256];
  s[i] = a[i];
  for (int d = 1; d < 256; d *= 2) {
    __syncthreads();
    if (2 * d * i < 256) s[2 * d * i] += ((volatile float*)s)[2 * d * i + d];
  }
  if (i == 0) b[0] = s[0];
}

__global__ void bytes(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ char s[8192];
  s[i * 24] = a[i];
  __syncthreads();
  b[i] = s[(i ^ 9) * 24] + s[i / 4 * 24];
}

__global__ void doubles(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ double s[1024];
  for (int k = i; k < 1024; k += 256) s[k] = ((const double*)a)[k];
  __syncthreads();
  ((double*)b)[i] = s[i * 2];
}

__global__ void doubles_in_pairs(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ double s[1024];
  for (int k = i; k < 1024; k += 256) s[k] = ((const double*)a)[k];
  __syncthreads();
  ((double*)b)[i] = s[i / 2 * 3];
}

__global__ void doubles_by_halves(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ double s[1024];
  for (int k = i; k < 1024; k += 256) s[k] = ((const double*)a)[k];
  __syncthreads();
  ((double*)b)[i] = s[i % 16];
}

__global__ void quads(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ float4 s[1024];
  for (int k = i; k < 1024; k += 256) s[k * 5 % 1024] = ((const float4*)a)[k];
  __syncthreads();
  ((float4*)b)[i] = s[i * 2];
}

__global__ void quads_in_pairs(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ float4 s[1024];
  for (int k = i; k < 1024; k += 256) s[k] = ((const float4*)a)[k];
  __syncthreads();
  ((float4*)b)[i] = s[i / 2 * 4];
}

__global__ void quads_alike(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ float4 s[1024];
  for (int k = i; k < 1024; k += 256) s[k] = ((const float4*)a)[k];
  __syncthreads();
  ((float4*)b)[i] = s[i / 32];
}

__global__ void merged(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ __align__(16) float s[1024];
  for (int k = i; k < 1024; k += 256) s[k] = a[k];
  __syncthreads();
  b[i] = s[4 * i] + s[4 * i + 1] + s[4 * i + 2] + s[4 * i + 3];
}

__global__ void merged_by_the_assembler(const float* a, float* b) {
  int i = threadIdx.x;
  __shared__ float s[1024];
  for (int k = i; k < 1024; k += 256) s[k] = a[k];
  __syncthreads();
  b[i] = s[4 * i] + s[4 * i + 1] + s[4 * i + 2] + s[4 * i + 3];
}
