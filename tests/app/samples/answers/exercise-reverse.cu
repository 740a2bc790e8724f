__global__ void reverse(int* a) {
  int me = threadIdx.x;
  int mine = a[255 - me];
  __syncthreads();
  a[me] = mine;
}
