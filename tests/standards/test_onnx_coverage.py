"""Every ONNX op that is elementwise or a reduction has a binding, or the manual says why it has none."""

import re

import onnx
import pytest

from dtypespec.resources import shipped
from dtypespec.spec.bindings import read_bindings
from support import ROOT

# The ops that are neither. No schema says so, and an op that a new release adds fails until it is placed.
NEITHER = {
    "they move elements": """
        CenterCropPad Col2Im Compress Concat DepthToSpace Expand Flatten Gather GatherElements GatherND
        MaxUnpool Pad Reshape ReverseSequence Scatter ScatterElements ScatterND Slice SpaceToDepth Split
        Squeeze TensorScatter Tile Transpose Trilu Unique Unsqueeze""",
    "they make a tensor, or describe one": """
        AffineGrid BlackmanWindow Constant ConstantOfShape EyeLike HammingWindow HannWindow MelWeightMatrix
        Multinomial NonZero OneHot RandomNormal RandomUniform Range Shape Size""",
    "they work on graphs, sequences or optional values": """
        ConcatFromSequence If Loop Optional OptionalGetElement OptionalHasElement Scan SequenceAt
        SequenceConstruct SequenceEmpty SequenceErase SequenceInsert SequenceLength SequenceMap
        SplitToSequence""",
    "they are layers or transforms, which mix elements": """
        Attention CausalConvWithState Conv ConvInteger ConvTranspose DFT DeformConv Det GRU GridSample
        GroupedMatMul LSTM LinearAttention NonMaxSuppression QLinearConv QLinearMatMul RNN Resize RoiAlign
        RotaryEmbedding STFT Upsample""",
    "they pack or parse": """
        DequantizePacked ImageDecoder Pack StringNormalizer StringSplit TfIdfVectorizer Unpack""",
}


@pytest.mark.newest
def test_each_op_is_bound_or_listed_and_not_both():
    bindings = read_bindings(shipped("spec"), "onnx")
    bound = {name for own in bindings.values() for binding in own for name in binding.names}
    section = (ROOT / "docs/ops.md").read_text(encoding="utf-8").split("\n## ONNX\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    listed = [name for cell in cells for name in re.findall(r"`(.+?)`", cell)]
    theirs = {schema.name for schema in onnx.defs.get_all_schemas() if not schema.domain}
    assert sorted([*bound, *listed, *" ".join(NEITHER.values()).split()]) == sorted(theirs)
