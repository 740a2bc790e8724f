/// A sum in shared memory
/// The threads of a block share a small, fast memory, like a classroom's blackboard. Each round, half of them add in
/// the other half's numbers, until one sum is left for each block.
/// Try: go through it on the Step page. Then delete the second __syncthreads().
//> sum --grid 256 --block 256 --verify sum
//> sum in=random:65536 sums=zeros:256 n=65536

// The block's size must be a power of two.
__global__ void sum(const int* in, int* sums, int n) {
  __shared__ int board[1024];
  int me = threadIdx.x;
  int i = blockIdx.x * blockDim.x + me;
  board[me] = i < n ? in[i] : 0;
  __syncthreads();  // wait until all have written

  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    if (me < half)
      board[me] += board[me + half];
    __syncthreads();
  }
  if (me == 0 && blockIdx.x < 256)
    sums[blockIdx.x] = board[0];
}
