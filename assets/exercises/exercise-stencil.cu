/// 5. A moving average
/// Each result is the mean of nine neighbours, so each number is read from global memory nine times. A block could read
/// its part once and share it.
/// Try: copy 256 + 8 numbers into a __shared__ array, wait, and add them up from there.
//> smooth --grid 16 --block 256 n=4096
//> smooth in=random:4104 out=zeros:4096
//> smooth --verify in_turn --budget sectors=1100

// in has 8 more numbers than out.
__global__ void smooth(const float* in, float* out,
                       int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 9; ++k) sum += in[i + k];
  out[i] = sum / 9;
}

// The right result, from one thread.
__global__ void in_turn(const float* in, float* out,
                        int n) {
  for (int i = 0; i < n; ++i) {
    float sum = 0;
    for (int k = 0; k < 9; ++k) sum += in[i + k];
    out[i] = sum / 9;
  }
}
