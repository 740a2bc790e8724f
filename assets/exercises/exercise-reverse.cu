/// 4. Wait for each other
/// Reverse 256 numbers where they lie. As it is, a thread may read a number that another has already replaced.
/// Try: let every thread read first, then call __syncthreads(), and only then write.
//> reverse --grid 1 --block 256 a=random:256
//> reverse --verify in_turn --budget sectors=64

__global__ void reverse(int* a) {
  int me = threadIdx.x;
  a[me] = a[255 - me];
}

// The right result, from one thread.
__global__ void in_turn(int* a) {
  for (int i = 0; i < 128; ++i) {
    int kept = a[i];
    a[i] = a[255 - i];
    a[255 - i] = kept;
  }
}
