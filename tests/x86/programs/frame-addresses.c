/* The frame and return address builtins. It exits with 0 if the records of the frames agree with one another. */
static void *outer_frame, *outer_return;

__attribute__((noinline)) static void *here(void) { return __builtin_extract_return_addr(__builtin_return_address(0)); }

__attribute__((noinline)) static int inner(void) {
    void **frame = __builtin_frame_address(0);
    return frame[1] == __builtin_return_address(0) && __builtin_frame_address(1) == outer_frame &&
           __builtin_return_address(1) == outer_return;
}

__attribute__((noinline)) static int outer(void) {
    outer_frame = __builtin_frame_address(0);
    outer_return = __builtin_return_address(0);
    return inner() + 1;
}

int main(void) { return outer() != 2 || here() == here(); }
