/// 9. A histogram
/// Count how often each number from 0 to 99 occurs. Threads that meet the same number lose each other's counts.
/// Try: make it right with atomicAdd. Then let each block count in shared memory, starting from zero, and add its 100
/// counts at the end.
//> tally --grid 8 --block 256 n=20000
//> tally in=random:20000 counts=zeros:100
//> tally --verify in_turn
//> tally --budget sectors=2500,atomics=800

__global__ void tally(const int* in, int* counts,
                      int n) {
  int me = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = me; i < n; i += gridDim.x * blockDim.x)
    counts[in[i]] += 1;
}

// The right result, from one thread.
__global__ void in_turn(const int* in, int* counts,
                        int n) {
  for (int i = 0; i < n; ++i) counts[in[i]] += 1;
}
