/// A million numbers
/// A block holds 1,024 threads at most, so a large job takes a grid of blocks. The last block has threads to spare,
/// and they must do nothing.
/// Try: delete the if, and read what the lab says. With a GPU, time the block sizes too.
//> scale --grid auto --block 256 --verify scale
//> scale in=random:1000000 out=zeros:1000000
//> scale factor=3 n=1000000

__global__ void scale(const float* in, float* out,
                      float factor, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[i] * factor;
}
