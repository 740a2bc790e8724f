/// 6. One sum of many
/// The atomic makes this sum right, but 10,000 threads queue for one address.
/// Try: add up each block's numbers in shared memory first, halving the threads at each round. Then one thread makes
/// one atomic.
//> add_up --grid 40 --block 256 n=10000
//> add_up in=random:10000 total=zeros:1
//> add_up --verify in_turn
//> add_up --budget sectors=1250,atomics=40

__global__ void add_up(const int* in, int* total,
                       int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, in[i]);
}

// The right result, from one thread.
__global__ void in_turn(const int* in, int* total,
                        int n) {
  for (int i = 0; i < n; ++i) *total += in[i];
}
