// If the driver can load this, it can load all of this build's kernels.
extern "C" __global__ void probe() {}
