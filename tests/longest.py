"""Cases of slow tests that CI has no time for. Each of these tests keeps other cases there."""

import re

# A test's name, and a pattern for the whole ids of the cases that get the mark `longest`.
_CASES = {
    "test_every_narrow_pair": "pow|multiply|sub.*|.*shift|remainder|maximum|trunc_.*|cast_like|less.*|fm.*",
    "test_every_16_bit_input_is_correctly_rounded": ".*-float16",
    "test_full_vectors_and_random_inputs": "block_scale|dynamic_quantize_linear",
    "test_the_hard_lists_of_each_profile": "jax|onnx.*|executorch.*|openvino|torch-compile|tvm",
    "test_every_op_on_every_way": "jax|executorch.*|torch-compile|openvino|tvm|rten",
    "test_only_the_honest_kernels_pass": ".*-b?float16|matmul-uint8.*|(vecdot|log_softmax)-float32",
    "test_core_is_small_and_reaches_every_dtype_and_row": "onnx",
    "test_probe_finds_a_runtime_profile_in_its_kernels": "jax|onnxruntime|rten|executorch.*",
    "test_each_cell_of_the_pages_is_true_or_marked_as_a_bug": "tvm-.*",
    "test_a_system_meets_its_profile": ".*-more|(executorch|openvino|tvm)-sums",
    "test_nvidia": "(turing|ada)-.*(f16|tf32)|(hopper|blackwell)-f16.*|.*e5m2",
}


def is_longest(test: str, case: str) -> bool:
    return test in _CASES and bool(re.fullmatch(_CASES[test], case))
