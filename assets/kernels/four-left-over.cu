/// Four left over
/// In C++, 100 / 16 is 6, and six blocks of 16 are only 96 threads. Launch shows the four cells that nobody wrote.
/// Try: round up, to (100 + 15) / 16 = 7 blocks. On a GPU, look at the order of the printed lines too.
//> number --grid 6 --block 16 --verify number
//> number cells=zeros:100 n=100

__global__ void number(int* cells, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    cells[i] = i + 1;
  if (threadIdx.x == 0)
    printf("block %d starts at %d\n", blockIdx.x, i);
}
