/// 2. More numbers than threads
/// 256 threads add 10,000 pairs. Each takes a run of 40, which would suit a CPU. The sums are right, but the lanes of a
/// warp are far apart at every moment.
/// Try: look at the Traffic page. Then let each thread start at its own number, and step on by the number of threads.
//> add --grid 4 --block 64 n=10000
//> add a=random:10000 b=random:10000
//> add sum=zeros:10000
//> add --verify in_turn --budget sectors=3750

__global__ void add(const float* a, const float* b,
                    float* sum, int n) {
  int me = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = 40 * me; i < 40 * me + 40; ++i)
    if (i < n) sum[i] = a[i] + b[i];
}

// The right result, from one thread.
__global__ void in_turn(const float* a, const float* b,
                        float* sum, int n) {
  for (int i = 0; i < n; ++i) sum[i] = a[i] + b[i];
}
