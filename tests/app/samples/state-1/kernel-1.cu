//> scale --grid 1 --block 512 --verify scale
//> scale in=random:512 out=zeros:512 factor=3

__global__ void scale(const float* in, float* out, float factor) {
  int i = threadIdx.x;
  out[i] = in[i] * factor;
}
// mine