/// 10. Running totals
/// Each result is the sum of all the numbers up to its own, which is called a scan. It looks as if each must wait for
/// the one before, but nine rounds are enough for 512.
/// Try: in shared memory, add the number 1 place back, then 2, 4 and so on. In each round, all must read before any
/// writes.
//> scan --grid 1 --block 512
//> scan in=random:512 out=zeros:512
//> scan --verify in_turn
//> scan --budget sectors=128,conflicts=0

__global__ void scan(const int* in, int* out) {
  int me = threadIdx.x;
  int sum = 0;
  for (int i = 0; i <= me; ++i) sum += in[i];
  out[me] = sum;
}

// The right result, from one thread.
__global__ void in_turn(const int* in, int* out) {
  int sum = 0;
  for (int i = 0; i < 512; ++i) {
    sum += in[i];
    out[i] = sum;
  }
}
