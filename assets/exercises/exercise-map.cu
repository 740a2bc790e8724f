/// 1. One thread for each number
/// Make each element of out the square of the same element of in. The second kernel does that with a loop, in one
/// thread. Yours has 1,024 threads for 1,000 numbers.
/// Try: work out i from blockIdx, blockDim and threadIdx, and keep the spare threads idle.
//> square --grid 4 --block 256 n=1000
//> square in=random:1000 out=zeros:1000
//> square --verify in_turn --budget sectors=250

__global__ void square(const float* in, float* out,
                       int n) {
  // Your code goes here.
}

// The right result, from one thread.
__global__ void in_turn(const float* in, float* out,
                        int n) {
  for (int i = 0; i < n; ++i)
    out[i] = in[i] * in[i];
}
