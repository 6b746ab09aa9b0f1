# yaml-language-server: $schema=../schema/sources.schema.json
format: 1

sources:
  onnx-cast:
    title: ONNX 1.24.0, operator Cast
    url: https://onnx.ai/onnx/operators/onnx__Cast.html
  onnx-abs:
    title: ONNX 1.24.0, operator Abs
    url: https://onnx.ai/onnx/operators/onnx__Abs.html
  onnx-add:
    title: ONNX 1.24.0, operator Add
    url: https://onnx.ai/onnx/operators/onnx__Add.html
  onnx-and:
    title: ONNX 1.24.0, operator And
    url: https://onnx.ai/onnx/operators/onnx__And.html
  onnx-argmax:
    title: ONNX 1.24.0, operator ArgMax
    url: https://onnx.ai/onnx/operators/onnx__ArgMax.html
  onnx-argmin:
    title: ONNX 1.24.0, operator ArgMin
    url: https://onnx.ai/onnx/operators/onnx__ArgMin.html
  onnx-bitshift:
    title: ONNX 1.24.0, operator BitShift
    url: https://onnx.ai/onnx/operators/onnx__BitShift.html
  onnx-bitwiseand:
    title: ONNX 1.24.0, operator BitwiseAnd
    url: https://onnx.ai/onnx/operators/onnx__BitwiseAnd.html
  onnx-bitwisenot:
    title: ONNX 1.24.0, operator BitwiseNot
    url: https://onnx.ai/onnx/operators/onnx__BitwiseNot.html
  onnx-bitwiseor:
    title: ONNX 1.24.0, operator BitwiseOr
    url: https://onnx.ai/onnx/operators/onnx__BitwiseOr.html
  onnx-bitwisexor:
    title: ONNX 1.24.0, operator BitwiseXor
    url: https://onnx.ai/onnx/operators/onnx__BitwiseXor.html
  onnx-ceil:
    title: ONNX 1.24.0, operator Ceil
    url: https://onnx.ai/onnx/operators/onnx__Ceil.html
  onnx-clip:
    title: ONNX 1.24.0, operator Clip
    url: https://onnx.ai/onnx/operators/onnx__Clip.html
  onnx-cos:
    title: ONNX 1.24.0, operator Cos
    url: https://onnx.ai/onnx/operators/onnx__Cos.html
  onnx-dequantizelinear:
    title: ONNX 1.24.0, operator DequantizeLinear
    url: https://onnx.ai/onnx/operators/onnx__DequantizeLinear.html
  onnx-div:
    title: ONNX 1.24.0, operator Div
    url: https://onnx.ai/onnx/operators/onnx__Div.html
  onnx-equal:
    title: ONNX 1.24.0, operator Equal
    url: https://onnx.ai/onnx/operators/onnx__Equal.html
  onnx-erf:
    title: ONNX 1.24.0, operator Erf
    url: https://onnx.ai/onnx/operators/onnx__Erf.html
  onnx-exp:
    title: ONNX 1.24.0, operator Exp
    url: https://onnx.ai/onnx/operators/onnx__Exp.html
  onnx-expm1:
    title: ONNX 1.24.0, operator Expm1
    url: https://onnx.ai/onnx/operators/onnx__Expm1.html
  onnx-floor:
    title: ONNX 1.24.0, operator Floor
    url: https://onnx.ai/onnx/operators/onnx__Floor.html
  onnx-gelu:
    title: ONNX 1.24.0, operator Gelu
    url: https://onnx.ai/onnx/operators/onnx__Gelu.html
  onnx-greater:
    title: ONNX 1.24.0, operator Greater
    url: https://onnx.ai/onnx/operators/onnx__Greater.html
  onnx-greaterorequal:
    title: ONNX 1.24.0, operator GreaterOrEqual
    url: https://onnx.ai/onnx/operators/onnx__GreaterOrEqual.html
  onnx-isinf:
    title: ONNX 1.24.0, operator IsInf
    url: https://onnx.ai/onnx/operators/onnx__IsInf.html
  onnx-isnan:
    title: ONNX 1.24.0, operator IsNaN
    url: https://onnx.ai/onnx/operators/onnx__IsNaN.html
  onnx-leakyrelu:
    title: ONNX 1.24.0, operator LeakyRelu
    url: https://onnx.ai/onnx/operators/onnx__LeakyRelu.html
  onnx-less:
    title: ONNX 1.24.0, operator Less
    url: https://onnx.ai/onnx/operators/onnx__Less.html
  onnx-lessorequal:
    title: ONNX 1.24.0, operator LessOrEqual
    url: https://onnx.ai/onnx/operators/onnx__LessOrEqual.html
  onnx-log:
    title: ONNX 1.24.0, operator Log
    url: https://onnx.ai/onnx/operators/onnx__Log.html
  onnx-log1p:
    title: ONNX 1.24.0, operator Log1p
    url: https://onnx.ai/onnx/operators/onnx__Log1p.html
  onnx-max:
    title: ONNX 1.24.0, operator Max
    url: https://onnx.ai/onnx/operators/onnx__Max.html
  onnx-min:
    title: ONNX 1.24.0, operator Min
    url: https://onnx.ai/onnx/operators/onnx__Min.html
  onnx-mod:
    title: ONNX 1.24.0, operator Mod
    url: https://onnx.ai/onnx/operators/onnx__Mod.html
  onnx-mul:
    title: ONNX 1.24.0, operator Mul
    url: https://onnx.ai/onnx/operators/onnx__Mul.html
  onnx-neg:
    title: ONNX 1.24.0, operator Neg
    url: https://onnx.ai/onnx/operators/onnx__Neg.html
  onnx-not:
    title: ONNX 1.24.0, operator Not
    url: https://onnx.ai/onnx/operators/onnx__Not.html
  onnx-or:
    title: ONNX 1.24.0, operator Or
    url: https://onnx.ai/onnx/operators/onnx__Or.html
  onnx-pow:
    title: ONNX 1.24.0, operator Pow
    url: https://onnx.ai/onnx/operators/onnx__Pow.html
  onnx-quantizelinear:
    title: ONNX 1.24.0, operator QuantizeLinear
    url: https://onnx.ai/onnx/operators/onnx__QuantizeLinear.html
  onnx-reciprocal:
    title: ONNX 1.24.0, operator Reciprocal
    url: https://onnx.ai/onnx/operators/onnx__Reciprocal.html
  onnx-reducemax:
    title: ONNX 1.24.0, operator ReduceMax
    url: https://onnx.ai/onnx/operators/onnx__ReduceMax.html
  onnx-reducemin:
    title: ONNX 1.24.0, operator ReduceMin
    url: https://onnx.ai/onnx/operators/onnx__ReduceMin.html
  onnx-relu:
    title: ONNX 1.24.0, operator Relu
    url: https://onnx.ai/onnx/operators/onnx__Relu.html
  onnx-round:
    title: ONNX 1.24.0, operator Round
    url: https://onnx.ai/onnx/operators/onnx__Round.html
  onnx-sigmoid:
    title: ONNX 1.24.0, operator Sigmoid
    url: https://onnx.ai/onnx/operators/onnx__Sigmoid.html
  onnx-sign:
    title: ONNX 1.24.0, operator Sign
    url: https://onnx.ai/onnx/operators/onnx__Sign.html
  onnx-sin:
    title: ONNX 1.24.0, operator Sin
    url: https://onnx.ai/onnx/operators/onnx__Sin.html
  onnx-softplus:
    title: ONNX 1.24.0, operator Softplus
    url: https://onnx.ai/onnx/operators/onnx__Softplus.html
  onnx-sqrt:
    title: ONNX 1.24.0, operator Sqrt
    url: https://onnx.ai/onnx/operators/onnx__Sqrt.html
  onnx-sub:
    title: ONNX 1.24.0, operator Sub
    url: https://onnx.ai/onnx/operators/onnx__Sub.html
  onnx-tanh:
    title: ONNX 1.24.0, operator Tanh
    url: https://onnx.ai/onnx/operators/onnx__Tanh.html
  onnx-where:
    title: ONNX 1.24.0, operator Where
    url: https://onnx.ai/onnx/operators/onnx__Where.html
  onnx-xor:
    title: ONNX 1.24.0, operator Xor
    url: https://onnx.ai/onnx/operators/onnx__Xor.html
  onnx-cumsum:
    title: ONNX 1.24.0, operator CumSum
    url: https://onnx.ai/onnx/operators/onnx__CumSum.html
  onnx-einsum:
    title: ONNX 1.24.0, operator Einsum
    url: https://onnx.ai/onnx/operators/onnx__Einsum.html
  onnx-layernormalization:
    title: ONNX 1.24.0, operator LayerNormalization
    url: https://onnx.ai/onnx/operators/onnx__LayerNormalization.html
  onnx-logsoftmax:
    title: ONNX 1.24.0, operator LogSoftmax
    url: https://onnx.ai/onnx/operators/onnx__LogSoftmax.html
  onnx-matmul:
    title: ONNX 1.24.0, operator MatMul
    url: https://onnx.ai/onnx/operators/onnx__MatMul.html
  onnx-matmulinteger:
    title: ONNX 1.24.0, operator MatMulInteger
    url: https://onnx.ai/onnx/operators/onnx__MatMulInteger.html
  onnx-reducelogsumexp:
    title: ONNX 1.24.0, operator ReduceLogSumExp
    url: https://onnx.ai/onnx/operators/onnx__ReduceLogSumExp.html
  onnx-reducemean:
    title: ONNX 1.24.0, operator ReduceMean
    url: https://onnx.ai/onnx/operators/onnx__ReduceMean.html
  onnx-reduceprod:
    title: ONNX 1.24.0, operator ReduceProd
    url: https://onnx.ai/onnx/operators/onnx__ReduceProd.html
  onnx-reducesum:
    title: ONNX 1.24.0, operator ReduceSum
    url: https://onnx.ai/onnx/operators/onnx__ReduceSum.html
  onnx-rmsnormalization:
    title: ONNX 1.24.0, operator RMSNormalization
    url: https://onnx.ai/onnx/operators/onnx__RMSNormalization.html
  onnx-softmax:
    title: ONNX 1.24.0, operator Softmax
    url: https://onnx.ai/onnx/operators/onnx__Softmax.html
  onnx-acos:
    title: ONNX 1.24.0, operator Acos
    url: https://onnx.ai/onnx/operators/onnx__Acos.html
  onnx-acosh:
    title: ONNX 1.24.0, operator Acosh
    url: https://onnx.ai/onnx/operators/onnx__Acosh.html
  onnx-asin:
    title: ONNX 1.24.0, operator Asin
    url: https://onnx.ai/onnx/operators/onnx__Asin.html
  onnx-asinh:
    title: ONNX 1.24.0, operator Asinh
    url: https://onnx.ai/onnx/operators/onnx__Asinh.html
  onnx-atan:
    title: ONNX 1.24.0, operator Atan
    url: https://onnx.ai/onnx/operators/onnx__Atan.html
  onnx-atanh:
    title: ONNX 1.24.0, operator Atanh
    url: https://onnx.ai/onnx/operators/onnx__Atanh.html
  onnx-castlike:
    title: ONNX 1.24.0, operator CastLike
    url: https://onnx.ai/onnx/operators/onnx__CastLike.html
  onnx-celu:
    title: ONNX 1.24.0, operator Celu
    url: https://onnx.ai/onnx/operators/onnx__Celu.html
  onnx-cosh:
    title: ONNX 1.24.0, operator Cosh
    url: https://onnx.ai/onnx/operators/onnx__Cosh.html
  onnx-dynamicquantizelinear:
    title: ONNX 1.24.0, operator DynamicQuantizeLinear
    url: https://onnx.ai/onnx/operators/onnx__DynamicQuantizeLinear.html
  onnx-elu:
    title: ONNX 1.24.0, operator Elu
    url: https://onnx.ai/onnx/operators/onnx__Elu.html
  onnx-geglu:
    title: ONNX 1.24.0, operator GeGLU
    url: https://onnx.ai/onnx/operators/onnx__GeGLU.html
  onnx-hardsigmoid:
    title: ONNX 1.24.0, operator HardSigmoid
    url: https://onnx.ai/onnx/operators/onnx__HardSigmoid.html
  onnx-hardswish:
    title: ONNX 1.24.0, operator HardSwish
    url: https://onnx.ai/onnx/operators/onnx__HardSwish.html
  onnx-mean:
    title: ONNX 1.24.0, operator Mean
    url: https://onnx.ai/onnx/operators/onnx__Mean.html
  onnx-mish:
    title: ONNX 1.24.0, operator Mish
    url: https://onnx.ai/onnx/operators/onnx__Mish.html
  onnx-prelu:
    title: ONNX 1.24.0, operator PRelu
    url: https://onnx.ai/onnx/operators/onnx__PRelu.html
  onnx-reducel1:
    title: ONNX 1.24.0, operator ReduceL1
    url: https://onnx.ai/onnx/operators/onnx__ReduceL1.html
  onnx-reducel2:
    title: ONNX 1.24.0, operator ReduceL2
    url: https://onnx.ai/onnx/operators/onnx__ReduceL2.html
  onnx-reducelogsum:
    title: ONNX 1.24.0, operator ReduceLogSum
    url: https://onnx.ai/onnx/operators/onnx__ReduceLogSum.html
  onnx-reducesumsquare:
    title: ONNX 1.24.0, operator ReduceSumSquare
    url: https://onnx.ai/onnx/operators/onnx__ReduceSumSquare.html
  onnx-selu:
    title: ONNX 1.24.0, operator Selu
    url: https://onnx.ai/onnx/operators/onnx__Selu.html
  onnx-shrink:
    title: ONNX 1.24.0, operator Shrink
    url: https://onnx.ai/onnx/operators/onnx__Shrink.html
  onnx-sinh:
    title: ONNX 1.24.0, operator Sinh
    url: https://onnx.ai/onnx/operators/onnx__Sinh.html
  onnx-softsign:
    title: ONNX 1.24.0, operator Softsign
    url: https://onnx.ai/onnx/operators/onnx__Softsign.html
  onnx-sum:
    title: ONNX 1.24.0, operator Sum
    url: https://onnx.ai/onnx/operators/onnx__Sum.html
  onnx-swiglu:
    title: ONNX 1.24.0, operator SwiGLU
    url: https://onnx.ai/onnx/operators/onnx__SwiGLU.html
  onnx-swish:
    title: ONNX 1.24.0, operator Swish
    url: https://onnx.ai/onnx/operators/onnx__Swish.html
  onnx-tan:
    title: ONNX 1.24.0, operator Tan
    url: https://onnx.ai/onnx/operators/onnx__Tan.html
  onnx-thresholdedrelu:
    title: ONNX 1.24.0, operator ThresholdedRelu
    url: https://onnx.ai/onnx/operators/onnx__ThresholdedRelu.html
  onnx-gated:
    title: ONNX 1.24.0, operators SwiGLU and GeGLU (their formulas, with the gate within our tolerance of 4 ULPs)
    url: https://onnx.ai/onnx/operators/onnx__SwiGLU.html
    reading: true
  onnx-sums:
    title: ONNX 1.24.0, the operators that sum (their formulas, read as IEEE 754 arithmetic in any order)
    url: https://onnx.ai/onnx/operators/index.html
    reading: true
  onnx-types:
    title: ONNX 1.24.0, onnx.proto, TensorProto.DataType (what follows from its IEEE 754 types)
    url: https://github.com/onnx/onnx/blob/main/onnx/onnx.proto
    reading: true
  onnx-float8-zero:
    title: ONNX 1.24.0, operator Cast, against the technical note "Float stored in 8 bits"
    url: https://onnx.ai/onnx/technical/float8.html
    reading: true
  onnx-mod-formula:
    title: ONNX 1.24.0, operator Mod (its formula, read as exact)
    url: https://onnx.ai/onnx/operators/onnx__Mod.html
    reading: true
  onnx-float4:
    title: ONNX technical note "Float stored in 4 bits", Cast
    url: https://onnx.ai/onnx/technical/float4.html
  onnx-int4:
    title: ONNX technical notes "4 bit integer types" and "2 bit integer types", Cast
    url: https://onnx.ai/onnx/technical/int4.html
  nvfp4:
    title: NVIDIA Transformer Engine, NVFP4, at commit 25a82553
    url: https://github.com/NVIDIA/TransformerEngine/blob/25a825534e6e5511772a4a5eeeaec9978104bb73/docs/features/low_precision_training/nvfp4/nvfp4.rst
  cuda-conversions:
    title: NVIDIA CUDA Math API, as the comments in the headers of CUDA 13.0 give it
    url: https://docs.nvidia.com/cuda/cuda-math-api/cuda_math_api/group__CUDA__MATH__FP8__MISC.html
  rust-casts:
    title: The Rust Reference (Rust 1.95), Type cast expressions
    url: https://doc.rust-lang.org/reference/expressions/operator-expr.html#type-cast-expressions
  rust-operators:
    title: The Rust Reference (Rust 1.95), Operator expressions
    url: https://doc.rust-lang.org/reference/expressions/operator-expr.html
  rust-overflow:
    title: The Rust Reference (Rust 1.95), Behavior not considered unsafe, Integer overflow
    url: https://doc.rust-lang.org/reference/behavior-not-considered-unsafe.html#integer-overflow
  rust-floats:
    title: The Rust standard library (Rust 1.95), primitive type f32
    url: https://doc.rust-lang.org/std/primitive.f32.html
  wasm-numerics:
    title: WebAssembly core specification, Execution, Numerics
    url: https://webassembly.github.io/spec/core/exec/numerics.html
  wasm-instructions:
    title: WebAssembly core specification, Execution, Instructions
    url: https://webassembly.github.io/spec/core/exec/instructions.html
  array-api:
    title: Python array API standard 2024.12, Element-wise Functions
    url: https://data-apis.org/array-api/2024.12/API_specification/elementwise_functions.html
  array-api-astype:
    title: Python array API standard 2024.12, astype
    url: https://data-apis.org/array-api/2024.12/API_specification/generated/array_api.astype.html
  array-api-searching:
    title: Python array API standard 2025.12, Searching Functions
    url: https://data-apis.org/array-api/2025.12/API_specification/searching_functions.html
  array-api-statistics:
    title: Python array API standard 2025.12, Statistical Functions
    url: https://data-apis.org/array-api/2025.12/API_specification/statistical_functions.html
  array-api-linear-algebra:
    title: Python array API standard 2025.12, Linear Algebra Functions
    url: https://data-apis.org/array-api/2025.12/API_specification/linear_algebra_functions.html
  array-api-sums:
    title: Python array API standard 2025.12, the functions that sum (read as IEEE 754 arithmetic in any order)
    url: https://data-apis.org/array-api/2025.12/API_specification/statistical_functions.html
    reading: true
  array-api-norms:
    title: Python array API standard 2025.12, linalg.vector_norm (read as IEEE 754 arithmetic in any order)
    url: https://data-apis.org/array-api/2025.12/extensions/generated/array_api.linalg.vector_norm.html
    reading: true
  array-api-logaddexp:
    title: Python array API standard 2024.12, logaddexp (its formula, read with exp(-infinity) as 0)
    url: https://data-apis.org/array-api/2024.12/API_specification/generated/array_api.logaddexp.html
    reading: true
  array-api-utility:
    title: Python array API standard 2024.12, Utility Functions
    url: https://data-apis.org/array-api/2024.12/API_specification/utility_functions.html
  array-api-accuracy:
    title: Python array API standard 2024.12, Accuracy
    url: https://data-apis.org/array-api/2024.12/design_topics/accuracy.html
  array-api-ieee:
    title: Python array API standard 2024.12, API specification (IEEE 754-2019 holds unless it says otherwise)
    url: https://data-apis.org/array-api/2024.12/API_specification/index.html
  khattak-mikaitis:
    title: Khattak and Mikaitis, MATLAB-tensor-core (results measured on NVIDIA GPUs)
    url: https://github.com/north-numerical-computing/MATLAB-tensor-core
  mma-sim:
    title: MMA-Sim 2.1.1, the Python package mmasim
    url: https://github.com/microsoft/MMA-Sim
  intel-tdpbf16ps:
    title: Intel's instruction set reference, TDPBF16PS
    url: https://www.felixcloutier.com/x86/tdpbf16ps
